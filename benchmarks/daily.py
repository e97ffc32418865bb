"""What it takes to add two chapters to a serial of 2,000, against adding them to one of 20.

    python -m benchmarks.daily [CHAPTERS] [--keep FOLDER]

The serial is generated, with 3,500 characters a chapter. Its earlier chapters are read, settled
and drafted but not edited, which saves most of the wait. The new ones go through every pass. They
come once in a file of their own, and once at the end of a file with the whole serial.
"""

import argparse
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.meter import Meter
from benchmarks.scene import AMPLE_USD, MODEL, Scene
from benchmarks.serial import serial
from tests.support.provider import PRICE_OPTION

SHORT, DAYS = 20, 3
_UNEDITED = "passes: {fidelity: false, style: false, terms: false, seam: false}\n"


class Serial:
    def __init__(self, folder, chapters):
        folder.mkdir(parents=True, exist_ok=True)
        self.machine = Scene(folder, patience=3 * 3600)
        self.database = folder / "home" / "wavebook.db"
        self.server = ["--base-url", self.machine.rehearse(0), "--price", PRICE_OPTION]
        if not self.database.exists():
            self.add(serial(chapters), _UNEDITED, "--to", "ru", "--model", MODEL)

    def add(self, text, knobs="", *more):
        (self.machine.folder / "new.txt").write_text(text, encoding="utf-8")
        (self.machine.folder / "knobs.yaml").write_text(knobs)
        options = [*self.server, "--budget", AMPLE_USD, "--config", "knobs.yaml", *more]
        result = self.machine.run("book", "add", "serial", "new.txt", *options)
        if result.status:
            raise SystemExit(f"book add ended with status {result.status}:\n{result.err}")

    def day(self, whole):
        """The CPU seconds and the stored bytes of two more chapters."""
        count = len(self.machine.run("book", "list", "serial", "--json").json["chapters"])
        text, before = serial(count + 2), self.stored()
        with Meter() as meter:
            self.add(text if whole else text[text.index(f"第{count + 1}章") :])
        seconds = sum(use.cpu_seconds for use in meter.uses if use.role != "server")
        return seconds, self.stored() - before

    def stored(self):
        query = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count"
        with closing(sqlite3.connect(self.database)) as connection:
            found = connection.execute(f"{query}, pragma_freelist_count, pragma_page_size")
            return found.fetchone()[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", type=int, nargs="?", default=2000)
    parser.add_argument("--keep", type=Path, help="Where the two stores stay, to be used again.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        short, long = (Serial(folder / str(n), n) for n in (SHORT, arguments.chapters))
        with closing(short.machine), closing(long.machine):
            for whole, name in ((False, "a file of two chapters"), (True, "the whole serial")):
                days = [(*short.day(whole), *long.day(whole)) for _ in range(DAYS)]
                seconds, size, long_seconds, long_size = map(median, zip(*days, strict=True))
                print(
                    f"From {name}, long / short: "
                    f"CPU {long_seconds:.1f} / {seconds:.1f} s = {long_seconds / seconds:.2f}; "
                    f"stored {long_size >> 10} / {size >> 10} KiB = {long_size / size:.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
