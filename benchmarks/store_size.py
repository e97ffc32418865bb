"""The size of a rehearsal's store beside an earlier release's, and what fills it.

    python -m benchmarks.store_size EARLIER [BOOK ...] [--serial CHAPTERS]

EARLIER is the `wavebook` script of that release, in an environment of its own. "Upgraded" is that
release's store once this version has opened it.
"""

import argparse
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.scene import AMPLE_USD, scene
from benchmarks.serial import first_chapters, serial
from tests.support.commands import SCRIPTS
from workers.store.db import Store

_LARGEST = """SELECT coalesce(tbl_name, dbstat.name), sum(pgsize) FROM dbstat
    LEFT JOIN sqlite_master USING (name) GROUP BY 1 ORDER BY 2 DESC LIMIT 5"""


def rehearse(machine, text):
    (machine.folder / "book.txt").write_text(text, encoding="utf-8")
    options = ["--to", "ru", "--model", "rehearsal", "--budget", AMPLE_USD]
    if (result := machine.run("translate", "book.txt", *options)).status:
        raise SystemExit(f"{machine.program}: status {result.status}\n{result.err}")
    return machine.folder / "home" / "wavebook.db"


def mebibytes(store):
    """With its log. The copies that Wavebook keeps by itself are not the store."""
    files = filter(Path.is_file, store.parent.glob(f"{store.name}*"))
    return sum(file.stat().st_size for file in files) / 2**20


def report(name, text, release):
    with scene(release) as machine:
        store = rehearse(machine, text)
        earlier = mebibytes(store)
        Store(f"sqlite:///{store}")
        upgraded = mebibytes(store)
    with scene(SCRIPTS / "wavebook") as machine:
        store = rehearse(machine, text)
        this = mebibytes(store)
        with closing(sqlite3.connect(store)) as connection:
            tables = connection.execute(_LARGEST).fetchall()
    print(
        f"{name}: earlier {earlier:.2f} MiB, this {this:.2f} ({this / earlier:.2f}), "
        f"upgraded {upgraded:.2f} ({upgraded / earlier:.2f})"
    )
    print("   ", ", ".join(f"{table} {size / 2**20 / this:.0%}" for table, size in tables))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("books", type=Path, nargs="*")
    parser.add_argument("--chapters", type=int, default=30, help="of each book")
    parser.add_argument("--serial", type=int, default=100, help="chapters of a generated serial")
    args = parser.parse_args()
    for book in args.books:
        report(book.name, first_chapters(book, args.chapters), args.earlier.absolute())
    if args.serial:
        report(f"a serial of {args.serial}", serial(args.serial), args.earlier.absolute())


if __name__ == "__main__":
    main()
