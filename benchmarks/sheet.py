"""The largest request of each pass on a long book with a large cast, against 20 chapters of it.

    python -m benchmarks.sheet [CHAPTERS]

The chapters are short, so that what grows with the book weighs more. The scripted readers report
every name, and who speaks to whom, and every recurring phrase is taken for a refrain.
"""

import argparse
import re
from collections import defaultdict
from itertools import permutations

from benchmarks.scene import scene
from benchmarks.serial import serial
from orchestrator.rehearsal import pseudo
from tests.support.provider import Provider
from workers.store.db import Store
from workers.store.runs import find_run
from workers.store.whole_book import StoredBook

CHARACTERS, NEW_NAMES, SHORT = 1000, 2.6, 20
_REFRAIN = re.compile(r"(?m)^\[(\d+)\] refrain: (.+) \(")


def thorough(answer, messages):
    request = messages[1][1]
    if answer.kind == "settle":
        words = (
            f"REFRAIN | {number} | {pseudo.translate(text, answer.pair, {})}"
            for number, text in _REFRAIN.findall(request)
        )
        return "\n".join([answer.text, *words])
    if answer.kind != "read":
        return None
    chapter = request.partition("# CHAPTER")[2]
    names = [name for name, _ in pseudo.names_in(chapter).most_common()]
    lines = ["NARRATOR | none", "VOICE | a long march"]
    for name in names:
        lines += [
            f"PERSON | {name} | - | one of the company, who speaks little",
            f"GENDER | {name} | {pseudo.gender(name)} | shown | {name}",
        ]
    for speaker, listener in permutations(names[:4], 2):
        form = "formal" if pseudo.chance(chapter, speaker) < 70 else "familiar"
        lines.append(f"ADDRESS | {speaker} | {listener} | {form} | assumed | {speaker}")
    return "\n".join(lines)


def measure(chapters):
    """The characters of each pass's largest request."""
    with scene() as machine, Provider() as provider:
        provider.rewrite = thorough
        text = serial(chapters, CHARACTERS, NEW_NAMES)
        (machine.folder / "serial.txt").write_text(text, encoding="utf-8")
        run = machine.whole("translate", "serial.txt", provider.url, 32, "--yes")["run"]
        store = Store(f"sqlite:///{machine.folder / 'home' / 'wavebook.db'}")
        with store.reading() as session:
            book = StoredBook(session, find_run(session, run))
            sheet, rounds = book.sheet(), {task["round"] for task, _ in book.answers("settle")}
        sizes = defaultdict(list)
        for seen in provider.seen:
            sizes[seen.kind].append(sum(len(message["content"]) for message in seen.messages))
    print(
        f"{chapters:,} chapters: {len(sheet.cast):,} people and {len(sheet.facts):,} facts, "
        f"settled by {len(sizes['settle'])} requests in {len(rounds)} rounds",
        flush=True,
    )
    return {kind: max(each) for kind, each in sizes.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", type=int, nargs="?", default=2000)
    chapters = parser.parse_args().chapters
    short, long = measure(SHORT), measure(chapters)
    for kind, size in long.items():
        ratio = f"{size / short[kind]:.2f}" if kind in short else "none in the short book"
        print(f"{kind}: {size:,} characters; long / short: {ratio}")


if __name__ == "__main__":
    main()
