"""Compares the chunker's strategies on real books, and measures how it scales.

    python -m benchmarks.chunking cuts BOOK.txt...
    python -m benchmarks.chunking speed

`cuts` judges dialogue by rules of its own, not the chunker's. `speed` makes its own Chinese web
novel, a line a sentence, and counts processor time.
"""

import re
import resource
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from config.knobs import Chunker
from config.languages import Pair, language
from orchestrator.cli.printing import table
from tests.support.books import chinese_chapter
from waves.chunking.chapter_identity import identify
from waves.chunking.packing import cut_chapter
from waves.chunking.profile import book_profile
from waves.formats.txt.reader import read_txt
from waves.language.detect import detect_language

# On a virtual machine one round can be out by half.
ROUNDS = 9
QUOTE = re.compile(r"""[“”「」"]|(?<!\w)‘|^[—–] """)
ENDS_IN_SPEECH = re.compile(r"""[”」"’]$|^[“「"‘—–]""")
STARTS_IN_SPEECH = re.compile(r"""[^。．.！？!?]{0,30}[“「"‘]|[—–] """)


def cut(sources, pair, **knobs):
    profile, (identities, _) = book_profile(sources, pair), identify(sources, [])
    return [
        cut_chapter(identity.key, source, pair, Chunker(**knobs), profile=profile)
        for identity, source in zip(identities, sources, strict=True)
    ]


def faults(chapters):
    tally = Counter()
    for chapter in chapters:
        tally["chunks"] += len(chapter.chunks)
        tally["undersized"] += sum(chunk.est_out < Chunker().least for chunk in chapter.chunks)
        for one, other in pairwise(chapter.chunks):
            above, below = one.segments[-1].text, other.segments[0].text
            tally["exchange"] += bool(
                ENDS_IN_SPEECH.search(above) and STARTS_IN_SPEECH.match(below)
            )
            tally["quotes"] += bool(QUOTE.search(above) and QUOTE.search(below))
    return tally


def matched_greedy(sources, pair, chunks):
    """Greedy with the target at which it makes as many chunks, and so has the same mean size."""
    low, high, tried = 1500, Chunker().hard_max_output_tokens, []
    while high - low > 20:
        target = (low + high) // 2
        tried.append(faults(cut(sources, pair, strategy="greedy", target_output_tokens=target)))
        if tried[-1]["chunks"] == chunks:
            break
        low, high = (target, high) if tried[-1]["chunks"] > chunks else (low, target)
    return min(tried, key=lambda tally: abs(tally["chunks"] - chunks))


def cuts(*paths):
    names = ("chunks", "exchange", "quotes", "undersized")
    rows, totals = [("logical / greedy", *names)], (Counter(), Counter())
    for path in map(Path, paths):
        sources = [each for each in read_txt(path.read_bytes(), path.name) if not each.paratext]
        source = detect_language(sources)
        pair = Pair(source, language("en" if source.code == "ru" else "ru"))
        logical = faults(cut(sources, pair))
        greedy = matched_greedy(sources, pair, logical["chunks"])
        rows.append((path.name, *(f"{logical[name]} / {greedy[name]}" for name in names)))
        totals[0].update(logical)
        totals[1].update(greedy)
    table([*rows, ("all", *(f"{totals[0][name]} / {totals[1][name]}" for name in names))])


def novel(characters, shape):
    random, lines, size = Random(0), [], 0
    while size < characters:
        chapter = [
            f"“{text}”" if random.random() < 0.3 else text
            for text in chinese_chapter(len(lines), 100)
        ]
        heading = [f"第{len(lines) // 101 + 1}章 远行"] if shape == "chapters" else []
        lines += heading + chapter
        size += sum(map(len, chapter))
    return ("" if shape == "one paragraph" else "\n").join(lines).encode()


def seconds(data, strategy="logical"):
    """To read the file, and to cut it."""
    start = time.process_time()
    sources = read_txt(data, "novel.txt", "utf-8")
    read = time.process_time()
    cut(sources, Pair(language("zh"), language("ru")), strategy=strategy)
    return read - start, time.process_time() - read


def one_round(small, large):
    # Taking turns, and for as long each, they share whatever else the machine is doing.
    reading, cutting = seconds(large)
    tenth = sum(sum(seconds(small)) for _ in range(10)) / 10
    return reading + cutting, (reading + cutting) / tenth, cutting / seconds(large, "greedy")[1]


def speed():
    seconds(novel(10_000, "chapters"))
    rows = [
        ("1,000,000 characters in", "seconds", "× a tenth of it", "spread", "cutting, × greedy")
    ]
    for shape in ("chapters", "one chapter", "one paragraph"):
        small, large = novel(100_000, shape), novel(1_000_000, shape)
        rounds = [one_round(small, large) for _ in range(ROUNDS)]
        whole, growth, slower = zip(*rounds, strict=True)
        spread = f"{min(growth):.1f} to {max(growth):.1f}"
        rows.append(
            (
                shape,
                f"{median(whole):.1f}",
                f"{median(growth):.1f}",
                spread,
                f"{median(slower):.1f}",
            )
        )
    table(rows)
    whole = sum(seconds(novel(7_000_000, "chapters")))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak // (2**20 if sys.platform == "darwin" else 2**10)
    print(f"7,000,000 characters: {whole:.0f} s, {megabytes} MB at the peak")


if __name__ == "__main__":
    {"cuts": cuts, "speed": speed}[sys.argv[1]](*sys.argv[2:])
