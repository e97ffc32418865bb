"""How busy a run keeps its slots, by the log of a server in a process of its own.

    python -m benchmarks.throughput BOOK [--workers own 1 2] [--unread]

BOOK is a file, or the number of chapters of a generated serial. `own` is the plain command, which
starts its worker itself. A number starts that many workers beforehand, and divides the 64 slots
among them.
"""

import argparse
import math
import textwrap
from contextlib import nullcontext
from pathlib import Path

from benchmarks.meter import Meter
from benchmarks.scene import AMPLE_USD, grouped, scene, span, tally
from benchmarks.serial import serial

SLOTS = 64


def in_flight(calls):
    """The mean number of calls in flight, for each second since the first request."""
    first = min(call["start"] for call in calls)
    seconds = [0.0] * math.ceil(span(calls))
    for call in calls:
        start, end = call["start"] - first, call["end"] - first
        for second in range(int(start), math.ceil(end)):
            seconds[second] += min(end, second + 1) - max(start, second)
    return seconds


def measure(book, workers, latency, unread):
    """Prints one run's figures, and returns its seconds from first request to last reply."""
    with scene() as machine:
        if book.name.isdecimal():
            text, book = serial(int(book.name)), machine.folder / "serial.txt"
            book.write_text(text, encoding="utf-8")
        (machine.folder / "knobs.yaml").write_text(f"passes: {{read: {not unread}}}")
        job = (book, machine.rehearse(latency), SLOTS, "--config", "knobs.yaml")
        estimate = machine.whole("estimate", *job)
        own = workers == "own"
        threads = None if own else SLOTS // int(workers)
        with nullcontext() if own else machine.workers(int(workers), threads), Meter() as meter:
            machine.whole("translate", *job, "--budget", AMPLE_USD)
        calls = machine.calls()

    first, seconds, flight = min(call["start"] for call in calls), span(calls), in_flight(calls)
    print("The command's own worker" if own else f"Workers: {workers}, of {threads} threads")
    print(f"  {len(calls)} calls in {seconds:.1f} s from first request to last reply")
    print(f"  busy slot-time / all: {sum(flight) / (SLOTS * seconds):.3f}")
    # A server that is short of CPU draws its calls out, which would pass for busy slots.
    print(f"  the same, at {latency:g} s a call: {len(calls) * latency / (SLOTS * seconds):.3f}")
    print("  in flight, second by second:")
    print(textwrap.indent(textwrap.fill(" ".join(f"{n:02.0f}" for n in flight), 60), "    "))
    for name, some in grouped(calls, "pass").items():
        start = some[0]["start"] - first
        print(f"  {name}: {len(some)} calls, from {start:.1f} s to {start + span(some):.1f} s")
    print("  CPU-seconds:", ", ".join(f"{use.role} {use.cpu_seconds:.1f}" for use in meter.uses))
    print(f"  the largest process: {max(use.peak_megabytes for use in meter.uses):.0f} MB")
    print(
        f"  estimate / server's tally: {estimate['usd'] / tally(calls):.3f} of the price, "
        f"{estimate['calls'] / len(calls):.3f} of the calls",
        flush=True,
    )
    return seconds


def main():
    layouts = ["own", "1", "2"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--workers", nargs="+", choices=layouts, default=layouts)
    parser.add_argument("--latency", type=float, default=2, help="seconds that a call takes")
    parser.add_argument("--unread", action="store_true", help="switch the reading off")
    args = parser.parse_args()
    book = args.book.resolve()
    seconds = {each: measure(book, each, args.latency, args.unread) for each in args.workers}
    if {"1", "2"} <= seconds.keys():
        print(f"Speed of two workers / one: {seconds['1'] / seconds['2']:.3f}")


if __name__ == "__main__":
    main()
