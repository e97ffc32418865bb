"""Many books at once on PostgreSQL and two workers, beside one book with as many chapters.

    python -m benchmarks.shelf [--books 50] [--chapters 10]

The books are generated, share a daily cap, and are submitted as tasks. When they are well under way
a book of one chapter joins them. Processor time is that of the workers, Redis and PostgreSQL.
"""

import argparse
import os
import time
from collections import Counter
from pathlib import Path

from sqlmodel import select

from benchmarks.against_release import children
from benchmarks.scene import AMPLE_USD, MODEL, scene, span
from benchmarks.serial import serial
from tests.support.postgres import Postgres
from tests.support.provider import PRICE_OPTION
from workers.app import app, use_redis
from workers.store.db import Store
from workers.store.tables import Book, Run, RunState, Translation

WORKERS, THREADS = 2, 64
_TICKS = os.sysconf("SC_CLK_TCK")


def cpu_seconds(roots):
    """By name, of each process with all its descendants, living or waited for."""
    own, kin = {}, {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_bytes().rpartition(b")")[2].split()
        except OSError:
            continue
        own[int(path.parent.name)] = sum(map(int, fields[11:15])) / _TICKS
        kin.setdefault(int(fields[1]), []).append(int(path.parent.name))

    def whole(process):
        return own[process] + sum(map(whole, kin.get(process, ())))

    return Counter({name: sum(map(whole, processes)) for name, processes in roots.items()})


def command_of(process):
    return Path(f"/proc/{process}/cmdline").read_bytes()


class Shelf:
    def __init__(self, machine, store, url):
        self.machine, self.store, self.url, self.seeds = machine, store, url, 0

    def write(self, name, chapters):
        self.seeds += 1
        (self.machine.folder / f"{name}.txt").write_text(serial(chapters, seed=self.seeds), "utf-8")

    def submit(self, name):
        options = {"path": str(self.machine.folder / f"{name}.txt"), "to": "ru", "model": MODEL}
        options |= {"base_url": self.url, "price": PRICE_OPTION, "daily_budget": AMPLE_USD}
        with app.connection_for_write() as connection:
            app.send_task("wavebook.submit", kwargs=options, connection=connection)
        return time.time()

    def wait(self, names):
        """When the last of them was done."""
        query = select(Run.state, Run.reason, Run.finished_at).join(Translation).join(Book)
        while True:
            with self.store.reading() as session:
                runs = session.exec(query.where(Book.name.in_(names))).all()
            for state, reason, _ in runs:
                if state not in (RunState.RUNNING, RunState.DONE):
                    raise SystemExit(f"a run is {state}: {reason}")
            if len(runs) == len(names) and all(ended for *_, ended in runs):
                return max(ended for *_, ended in runs)
            time.sleep(1)


def measure(books, chapters, latency):
    """Prints one run's figures, and returns its processor time a call."""
    with scene() as machine, Postgres() as database:
        machine.environment["WAVEBOOK_DATABASE_URL"] = database.url
        shelf = Shelf(machine, Store(database.url), machine.rehearse(latency))
        names = [f"book {number}" for number in range(books)]
        for name in names:
            shelf.write(name, chapters)
        for name in ("first", "second", "alone", "short"):
            shelf.write(name, 1)
        with machine.workers(WORKERS, THREADS) as redis:
            use_redis(machine.environment["WAVEBOOK_REDIS_URL"])
            roots = {"PostgreSQL": [database.pid], "Redis": [redis.info()["process_id"]]}
            roots["workers"] = [child for child in children() if b"\0worker\0" in command_of(child)]
            # The workers load their dictionaries.
            shelf.submit("first"), shelf.submit("second"), shelf.wait(["first", "second"])
            start = shelf.submit("alone")
            alone = shelf.wait(["alone"]) - start

            before, earlier = cpu_seconds(roots), len(machine.calls())
            for name in names:
                shelf.submit(name)
            while len(machine.calls()) < earlier + 2 * books * chapters:
                time.sleep(1)
            start = shelf.submit("short")
            short, rest = shelf.wait(["short"]) - start, shelf.wait(names) - start
            used, calls = cpu_seconds(roots) - before, machine.calls()[earlier:]

    each = {role: 1000 * seconds / len(calls) for role, seconds in used.items()}
    print(f"Books: {books}, of {chapters} chapters; {len(calls):,} calls in {span(calls):.0f} s")
    print("  ms a call:", ", ".join(f"{role} {ms:.1f}" for role, ms in each.items()))
    print(f"  the short book: {short:.0f} s, or {short / alone:.1f} times as long as alone")
    print(f"  the others went on for {rest:.0f} s after it was submitted", flush=True)
    return sum(each.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--books", type=int, default=50)
    parser.add_argument("--chapters", type=int, default=10)
    parser.add_argument("--latency", type=float, default=2, help="seconds that a call takes")
    args = parser.parse_args()
    one = measure(1, args.books * args.chapters, args.latency)
    many = measure(args.books, args.chapters, args.latency)
    print(f"Processor time a call, {args.books} books / one: {many / one:.2f}")


if __name__ == "__main__":
    main()
