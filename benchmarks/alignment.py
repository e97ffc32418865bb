"""How many paragraphs of a reworked translation find their source, and how long a book takes.

    python -m benchmarks.alignment [PARALLEL.jsonl [FIRST_SEED]]

A line of the file has a paragraph in "en", "zh", "ja" and "ru", and its chapter in "doc". The
aligner is given the chapters without numbers.
"""

import json
import random
import sys
import time
from itertools import groupby
from pathlib import Path

from config.languages import Pair, language
from tests.support.earlier_translation import recorded_chapters, reworked, rightly_aligned
from waves.alignment.aligner import align
from waves.alignment.comparison import Text

SEEDS = 100


def share_right(chapters, code, seed, numbered=False, **damage):
    def text(number, paragraphs):
        return Text(paragraphs, number if numbered else None)

    rng = random.Random(seed)
    targets = [reworked([line for _, line in each], rng, **damage) for each in chapters]
    matches = align(
        [text(n, [source for source, _ in each]) for n, each in enumerate(chapters)],
        [text(n, [line for line, _ in each]) for n, each in enumerate(targets)],
        Pair(language(code), language("ru")),
    )
    right = sum(
        rightly_aligned(targets[match.target[0]], match.links)
        for match in matches
        if match.source == match.target and len(match.source) == 1
    )
    return right / sum(map(len, chapters))


def report(name, chapters, code, first_seed):
    for label, damage in (("", {}), (", with notes added", {"added": 0.03})):
        seeds = range(first_seed, first_seed + SEEDS)
        shares = [share_right(chapters, code, seed, **damage) for seed in seeds]
        print(f"{name}{label}: mean {sum(shares) / SEEDS:.1%}, worst seed {min(shares):.1%}")


def main(path=None, first_seed="0"):
    serials = recorded_chapters()
    if path:
        rows = map(json.loads, Path(path).read_text("utf-8").splitlines())
        documents = [list(group) for _, group in groupby(rows, lambda row: row["doc"])]
        for code in ("en", "zh", "ja"):
            chapters = [[(row[code], row["ru"]) for row in each] for each in documents]
            report(code, chapters, code, int(first_seed))
    else:
        report("the serials", serials, "zh", int(first_seed))
        long = (serials * 300)[:300]
        start = time.process_time()
        share_right(long, "zh", 0, numbered=True)
        print(
            f"300 chapters, {sum(map(len, long))} paragraphs: {time.process_time() - start:.1f} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
