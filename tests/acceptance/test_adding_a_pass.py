"""A pass is one file, one template and one line in the order. Here two are added to a copy."""

import shutil
from contextlib import closing
from pathlib import Path

from tests.support.books import chinese_book
from tests.support.commands import Machine

ROOT = Path(__file__).parents[2]
PACKAGES = ("config", "orchestrator", "prompts", "waves", "workers")

PUNS = """
from waves.passes.common.editor import EditingPass

class Puns(EditingPass):
    name, wave = "puns", "W2.7"

PASS = Puns()
"""
BLURB = """
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.glossary.bank import Term
from waves.passes.common.contract import BookPass, Verdict
from waves.passes.common.forecast import Forecast
from waves.passes.common.reply_forms import ReplyForm
from waves.passes.common.whole_book import Step

class Blurb(BookPass):
    name, wave = "blurb", "W1.7"
    reply_form = ReplyForm("# OPENINGS", lambda lines: f"A tale in {len(lines)} chapters")

    def steps(self):
        return self.ask, self.keep

    def ask(self, book):
        return Step(tasks=[[texts[chapter.segments[1].key] for chapter, texts in book.chapters()]])

    def keep(self, book):
        ((_, blurb),) = book.answers(self.name)
        return Step(terms=[Term("简介", blurb)])

    def request(self, work):
        lines = ["# OPENINGS", *wire.numbered(work.task), wire.TASK, render("blurb", work.recipe)]
        return Prompt("", "\\n".join(lines), output_limit=200)

    def judge(self, work, replies):
        return Verdict(result=replies[-1], notes=[replies[-1]])

    def forecast(self, recipe, chapters):
        return [Forecast(prefix=0, input=100 * len(chapters), output=50)]

PASS = Blurb()
"""


def add_pass(product, name, before, entry, code, template):
    (product / "waves/passes" / f"{name}.py").write_text(code, encoding="utf-8")
    (product / "prompts/templates" / f"{name}.j2").write_text(template, encoding="utf-8")
    order = product / "waves/passes/common/outline.py"
    place = f'Entry("{before}"'
    order.write_text(order.read_text().replace(place, f'Entry("{name}", {entry}), {place}'))


def test_a_chunk_pass_and_a_book_pass_run_with_their_estimate_progress_and_report(tmp_path):
    product = tmp_path / "product"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, product / package)
    add_pass(
        product,
        "puns",
        "terms",
        '"W2.7"',
        PUNS,
        "Look for wordplay that {{ target.name }} has lost.",
    )
    add_pass(product, "blurb", "spot", '"W1.7", True', BLURB, "Write a line for the cover.")
    (tmp_path / "book.txt").write_text(chinese_book("passes"), encoding="utf-8")
    options = ("book.txt", "--to", "ru", "--model", "rehearsal", "--config", "small.yaml", "--json")

    with closing(Machine(tmp_path)) as machine:
        machine.environment["PYTHONPATH"] = str(product)
        estimate = machine.run("estimate", *options, "--price", "1,1,1").json
        run = machine.run("translate", *options)
        report = machine.run("report", "book", "--json").json
        terms = machine.run("glossary", "list", "book", "--json").json

    chunks = estimate["chunks"]
    expected = {"blurb": ("W1.7", 1), "puns": ("W2.7", chunks)}
    for waves in (estimate["waves"], report["waves"]):
        rows = {row["pass"]: (row["wave"], row["calls"]) for row in waves}
        assert {name: rows[name] for name in expected} == expected
    assert all(row["usd"] > 0 for row in estimate["waves"] if row["pass"] in expected)
    assert (run.status, run.json["failures"]) == (0, [])
    assert "W1.7 blurb 1/1" in run.err
    assert f"W2.7 puns {chunks}/{chunks}" in run.err
    assert report["edits"]["puns"]["applied"] > 0
    assert "W1.7 blurb · part 1: A tale in 2 chapters" in report["notes"]
    assert {"source": "简介", "target": "A tale in 2 chapters"}.items() <= next(
        term for term in terms if term["source"] == "简介"
    ).items()
