"""Writes tasks for judges who do not know which translation is which, and counts their answers.

    python -m benchmarks.blind_reading write SERIAL FOLDER NAME=FILE...
    python -m benchmarks.blind_reading count FOLDER

SERIAL is a folder in benchmarks/serials, and each FILE a translation of it into Russian, as TXT.
Each is marked against the key twice. The first is also read beside each of the others, in both
orders. Give each N.task.txt to a model that sees nothing else, and save its answer as N.answer.txt.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from random import Random

_MARK = """Below are a Chinese serial, a key of continuity checks, and a Russian translation.
Decide each check strictly, from every place that it concerns: one slip fails it.
Answer with a line for each check, and nothing else:
ID | PASS or FAIL | for a failure, the Russian words at fault

# SOURCE
{source}

# KEY
{key}

# TRANSLATION
{text}
"""
_COMPARE = """Below are the chapters of a Chinese serial, each with two Russian translations.
Which is A and which is B is drawn anew for each chapter, so judge each chapter by itself.
Which would a demanding Russian reader of web novels rather read? Weigh faithfulness, natural and
tight prose, dialogue, the timing of jokes, and whether people stay who the book says they are.
Answer with a line for each chapter, and nothing else:
CHAPTER NUMBER | A, B or TIE | the main reason, with an example

{chapters}
"""
_HEADING = re.compile(r"(?m)^(?=第.{1,3}章|Глава (?:\d+|\w+[аь]я)[.:])")


def chapters(text):
    return [chapter.strip() for chapter in _HEADING.split(text)[1:]]


def write(serial, folder, files):
    source, key = ((serial / name).read_text("utf-8") for name in ("serial.txt", "key.yaml"))
    texts = {name: Path(file).read_text("utf-8") for name, file in files.items()}
    random, originals = Random(0), chapters(source)
    for name, text in texts.items():
        if len(chapters(text)) != len(originals):
            raise SystemExit(f"{name} has {len(chapters(text))} headings, not {len(originals)}")
    tasks = [
        ({"marked": name}, _MARK.format(source=source, key=key, text=text))
        for name, text in texts.items()
        for _ in range(2)
    ]
    first, *others = texts
    for other in others:
        drawn = random.sample([(first, other), (other, first)] * len(originals), len(originals))
        for orders in (drawn, [order[::-1] for order in drawn]):
            parts = [
                f"# CHAPTER {n + 1}\n{original}\n\n"
                f"## A\n{chapters(texts[a])[n]}\n\n## B\n{chapters(texts[b])[n]}"
                for n, (original, (a, b)) in enumerate(zip(originals, orders, strict=True))
            ]
            about = {"compared": f"{first} beside {other}", "orders": orders}
            tasks.append((about, _COMPARE.format(chapters="\n\n".join(parts))))
    folder.mkdir(parents=True, exist_ok=True)
    for number, (_, task) in enumerate(tasks, 1):
        (folder / f"{number}.task.txt").write_text(task, "utf-8")
    (folder / "which.json").write_text(json.dumps([about for about, _ in tasks]))


def count(folder):
    votes = defaultdict(lambda: defaultdict(list))
    for number, about in enumerate(json.loads((folder / "which.json").read_bytes()), 1):
        if not (path := folder / f"{number}.answer.txt").exists():
            continue
        lines = re.findall(r"(?m)^\D*(\d+)\s*\|\s*(\w+)", path.read_text("utf-8"))
        if "marked" in about:
            failed = [check for check, verdict in lines if verdict != "PASS"]
            print(
                f"{about['marked']}: {len(lines) - len(failed)} of {len(lines)}; failed:", *failed
            )
            continue
        for chapter, verdict in lines:
            names = dict(zip("AB", about["orders"][int(chapter) - 1], strict=True))
            votes[about["compared"]][chapter].append(names.get(verdict, "tie"))
    for compared, by_chapter in votes.items():
        first = compared.split()[0]
        won = sum(each == [first, first] for each in by_chapter.values())
        print(f"{compared}: preferred in both orders in {won} of {len(by_chapter)} chapters")
        print(" ", *("/".join(each) for each in by_chapter.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    writing = commands.add_parser("write")
    writing.add_argument("serial", type=Path)
    for command in (writing, commands.add_parser("count")):
        command.add_argument("folder", type=Path)
    writing.add_argument("files", nargs="+", metavar="NAME=FILE")
    args = parser.parse_args()
    if args.command == "count":
        count(args.folder)
    else:
        write(args.serial, args.folder, dict(each.split("=", 1) for each in args.files))


if __name__ == "__main__":
    main()
