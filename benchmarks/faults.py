"""Translates a tiny book under the faults that each seed chooses, and compares with a clean run.

python -m benchmarks.faults FIRST LAST

Filling a disk needs the right to mount a tmpfs. A seed that lacks it, or PostgreSQL, is skipped.
"""

import argparse
import statistics
from collections import Counter, defaultdict

import pytest

from tests.support.faults import Plan
from tests.support.ordeal import undergo


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    args = parser.parse_args()
    clean = undergo(Plan(0))
    if clean.problems:
        raise SystemExit(f"the clean run failed: {clean.problems}")
    print("Calls of the clean run:", dict(Counter(clean.requests.values())), flush=True)

    seeds, delays, harm = defaultdict(list), defaultdict(list), Counter()
    for plan in map(Plan.of, range(args.first, args.last + 1)):
        try:
            outcome = undergo(plan, clean)
        except pytest.skip.Exception as reason:
            print(f"{plan}: skipped, since {reason}", flush=True)
            seeds["skipped"].append(plan.seed)
            continue
        verdict = "failed" if outcome.problems else "passed"
        seeds[verdict].append(plan.seed)
        harm += outcome.harm
        for fault, seconds in outcome.delays:
            delays[fault].append(seconds)
        waits = "".join(f", {fault} {seconds:.1f} s" for fault, seconds in outcome.delays)
        print(f"{plan}: {verdict}{waits}", *outcome.problems, sep="\n  ", flush=True)

    for verdict, some in seeds.items():
        print(f"{len(some)} {verdict}:", *some)
    print("Harm done:", dict(harm))
    print("Seconds from a restart to the next request:")
    for fault, some in sorted(delays.items()):
        middle = statistics.median(some)
        print(f"  {fault}: median {middle:.1f}, longest {max(some):.1f}, of {len(some)}")
    raise SystemExit(bool(seeds["failed"]))


if __name__ == "__main__":
    main()
