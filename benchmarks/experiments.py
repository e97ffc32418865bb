"""Checks that an experiment's verdicts can be trusted.

    python -m benchmarks.experiments simulate
    python -m benchmarks.experiments systems wmt24_en-ru_literary.jsonl
    python -m benchmarks.experiments plans [PLAN]...

benchmarks/README.md names the source of the parallel text.
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from statistics import fmean

from config.languages import Pair, language
from orchestrator.cli.printing import table
from orchestrator.experiments.measures import MEASURES, checked
from orchestrator.experiments.paired_tests import ALPHA, paired
from orchestrator.experiments.plan_file import ready_plans
from orchestrator.experiments.verdicts import Verdict
from tests.support.books import chinese_book
from tests.support.commands import Machine
from tests.support.trials import careful, first_picker, trials

CASES = {
    "identical arms": {"count": 2000},
    "three identical arms": {"plan": "q3a"},
    "gain of 30 points": {"gain": 0.3},
    "gain of 15 points": {"gain": 0.15},
    "loss of the margin, 30 chapters": {"gain": -0.1, "chapters": 30},
    "both pick the first, gain of 30": {"gain": 0.3, "judges": (first_picker, first_picker)},
    "one picks the first, identical": {"count": 2000, "judges": (careful, first_picker)},
}


def simulate():
    """The share of trials in which any arm has each result."""
    rows = [["", "p < 0.05", *Verdict, "detectable"]]
    for name, case in CASES.items():
        seen, detectable = Counter(), []
        case = {"count": 500} | case
        for arms in trials(**case):
            seen.update({finding.verdict for finding, _ in arms})
            seen["p"] += any(finding.p < ALPHA for finding, _ in arms)
            detectable.append(arms[0][0].detectable)
        shares = [f"{seen[each] / case['count']:.1%}" for each in ("p", *Verdict)]
        rows.append([name, *shares, f"{fmean(detectable):.0%}"])
    table(rows)


def systems(path):
    """Each document of the test set stands for a chapter."""
    pair, documents = Pair(language("en"), language("ru")), defaultdict(list)
    for row in map(json.loads, Path(path).read_text("utf-8").splitlines()):
        documents[row["doc"]].append({"src": row["src"], "human": row["ref"], **row["systems"]})

    def figures(system):
        return [
            checked([row["src"] for row in rows], [row[system] for row in rows], pair)
            for rows in documents.values()
        ]

    base, arm = figures("CycleL"), figures("GPT-4")
    rows = [[f"{len(documents)} documents", "CycleL", "GPT-4", "95% interval of the gain", "p"]]
    for name in base[0]:
        sides = ({n: rates[name] for n, rates in enumerate(side)} for side in (base, arm))
        both = paired(*sides, MEASURES[name].sign)
        interval = "{:+.1%} to {:+.1%}".format(*both.interval)
        rows.append([name, f"{both.anchor:.1%}", f"{both.arm:.1%}", interval, f"{both.p:.4f}"])
    table(rows)


def plans(*names):
    """Every ready plan on a made-up book, in one home, so that they share their anchor."""
    with tempfile.TemporaryDirectory() as folder, closing(Machine(Path(folder), 900)) as machine:
        (machine.folder / "book.txt").write_text(chinese_book("plans", 2), encoding="utf-8")
        options = ["--model", "rehearsal", "--price", "1,0.1,4", "--config", "small.yaml", "--json"]
        for plan in names or ready_plans():
            result = machine.run("experiment", plan, "book.txt", "--to", "ru", *options)
            assert result.status == 0, result.err
            report = result.json
            files = sorted(path.name for path in Path(report["output"]).iterdir())
            arms = ", ".join(f"{arm['name']}: {arm['verdict']}" for arm in report["arms"])
            print(plan, report["state"], f"${report['spent_usd']:.4f}", arms, *files, flush=True)


if __name__ == "__main__":
    {"simulate": simulate, "systems": systems, "plans": plans}[sys.argv[1]](*sys.argv[2:])
