"""Processor time and store size, beside those of an earlier release.

    python -m benchmarks.against_release EARLIER BOOK.txt

EARLIER is the `wavebook` script of that release, in an environment of its own. The two take turns
on the book's first chapters, each at its own defaults. A command's time includes every process
that it starts. It needs Linux.
"""

import argparse
import ctypes
import os
import resource
import statistics
from pathlib import Path

from benchmarks.scene import AMPLE_USD, scene
from benchmarks.serial import first_chapters
from tests.support.commands import SCRIPTS

SLOTS = 64
_SET_CHILD_SUBREAPER = 36


def timed(machine, *args):
    """The result of a command that must succeed, and the processor time of all that it started."""
    before = _reaped_seconds()
    result = machine.run(*args)
    if result.status:
        raise SystemExit(f"{machine.program} {args[0]}: status {result.status}\n{result.err}")
    # What it left behind to die has become ours. Our own server is in our group, and goes on.
    while orphans := [child for child in children() if os.getpgid(child) != os.getpgrp()]:
        os.waitpid(orphans[0], 0)
    return result, _reaped_seconds() - before


def children():
    lists = (path.read_text() for path in Path("/proc/self/task").glob("*/children"))
    return [int(child) for text in lists for child in text.split()]


def _reaped_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def rehearsal(program, book, chapters):
    with scene(program) as machine:
        (machine.folder / "book.txt").write_text(first_chapters(book, chapters), encoding="utf-8")
        options = ["--to", "ru", "--model", "rehearsal", "--budget", AMPLE_USD, "--json"]
        result, seconds = timed(machine, "translate", "book.txt", *options)
        # A copy that Wavebook keeps by itself is not the store.
        files = machine.folder.glob("home/wavebook.db*")
        stored = sum(path.stat().st_size for path in files if path.is_file())
        run = result.json["run"]
        status = statistics.median(timed(machine, "status", run)[1] for _ in range(3))
    return seconds, status, stored / 2**20


def served(program, book, chapters):
    """The server is this version's for both, and its time is not counted."""
    with scene() as host, scene(program) as machine:
        (machine.folder / "book.txt").write_text(first_chapters(book, chapters), encoding="utf-8")
        options = machine.options(host.rehearse(0), SLOTS)
        _, seconds = timed(machine, "translate", "book.txt", *options, "--budget", AMPLE_USD)
        return seconds, len(host.calls())


def measure(program, book, chapters):
    one, _, _ = rehearsal(program, book, 1)
    thirty, status, stored = rehearsal(program, book, 30)
    (least, few), (most, many) = served(program, book, 1), served(program, book, chapters)
    return {
        "status, s": status,
        "rehearsing one chapter, s": one,
        "rehearsing thirty chapters, s": thirty,
        "a call, ms": 1000 * (most - least) / (many - few),
        "calls": many,
        "the store of thirty chapters, MiB": stored,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("book", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--chapters", type=int, default=100, help="for the time of a call")
    args = parser.parse_args()
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1)
    programs = (args.earlier.absolute(), SCRIPTS / "wavebook")
    rounds = [
        [measure(program, args.book, args.chapters) for program in programs]
        for _ in range(args.rounds)
    ]
    print(f"{f'Medians of {args.rounds}':36}{'earlier':>9}{'this':>9}{'ratio':>9}")
    for name in rounds[0][0]:
        earlier, this = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        print(f"{name:36}{earlier:9.2f}{this:9.2f}{this / earlier:9.2f}")


if __name__ == "__main__":
    main()
