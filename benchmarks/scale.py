"""Memory, and CPU per call, on a very long book against one a tenth of its size.

    python -m benchmarks.scale [CHAPTERS]

The books are generated, with 3,500 characters a chapter, and the server replies at once.
"""

import argparse
from collections import Counter

from benchmarks.meter import Meter
from benchmarks.scene import grouped, scene, span
from benchmarks.serial import serial

SLOTS = 64
GIGABYTE = 1024


def measure(chapters):
    """Prints one run's figures; returns its number of calls, and what Wavebook's processes used."""
    with scene() as machine:
        text = serial(chapters)
        (machine.folder / "serial.txt").write_text(text, encoding="utf-8")
        url = machine.rehearse(0)
        with Meter() as meter:
            run = machine.whole("translate", "serial.txt", url, SLOTS, "--yes")["run"]
        bank = machine.run("glossary", "list", run, "--json").json
        calls = machine.calls()
        stored = sum(path.stat().st_size for path in machine.folder.glob("home/wavebook.db*"))

    uses = [use for use in meter.uses if use.role != "server"]
    passes = ", ".join(f"{len(some)} {name}" for name, some in grouped(calls, "pass").items())
    print(f"Chapters: {chapters:,}, with {len(text):,} characters")
    print(f"  {len(calls):,} calls in {span(calls):.0f} s: {passes}")
    for use in uses:
        each = f"{1000 * use.cpu_seconds / len(calls):.1f} ms a call"
        print(f"  {use.role}: {use.peak_megabytes:.0f} MB, {use.cpu_seconds:.1f} CPU-s, {each}")
    print(f"  database: {stored / 2**20:.0f} MB; terms in the bank: {len(bank):,}", flush=True)
    return len(calls), uses


def cpu_per_call(run, baseline=(0, ())):
    """By role and in all, less what the baseline used."""
    seconds = Counter()
    for sign, (_, uses) in ((1, run), (-1, baseline)):
        for use in uses:
            seconds[use.role] += sign * use.cpu_seconds
    seconds["all"] = seconds.total()
    return {role: used / (run[0] - baseline[0]) for role, used in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", type=int, nargs="?", default=2000)
    chapters = parser.parse_args().chapters
    if chapters < 20:
        parser.error("the long book needs 20 chapters at least")
    least, short, long = measure(1), measure(chapters // 10), measure(chapters)

    print(f"Largest process / 1 GB: {max(use.peak_megabytes for use in long[1]) / GIGABYTE:.2f}")
    print(
        f"CPU per call, long / short: {cpu_per_call(long)['all'] / cpu_per_call(short)['all']:.2f}"
    )
    # Starting up weighs more on the short book, which flatters the ratio above.
    net_long, net_short = cpu_per_call(long, least), cpu_per_call(short, least)
    ratios = [f"{role} {net_long[role] / used:.2f}" for role, used in net_short.items() if used > 0]
    print("  less the CPU of a one-chapter run:", ", ".join(ratios))


if __name__ == "__main__":
    main()
