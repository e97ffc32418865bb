"""The quality report of a run, as JSON values and as one page that needs nothing else."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from config.durations import duration
from config.money import DOLLAR, show
from orchestrator.books.report import calls, text
from orchestrator.books.report.flagged import flagged
from orchestrator.books.run_status import status
from waves.checks.audit import GAP
from workers.store.db import Store
from workers.store.tables import Run

FILTERS: dict[str, Callable[[Any], str]] = {
    "usd": lambda dollars: show(round(dollars * DOLLAR)),
    "share": lambda share: "–" if share is None else f"{share:.1%}",
    "number": "{:,}".format,
}


def build_report(store: Store, run: Run) -> dict[str, Any]:
    with store.reading() as session:
        run = session.get_one(Run, run.id)
        about_text = text.describe(session, run)
        about_calls = calls.describe(session, run, about_text["chapters"])
        # Here the flags are listed, not counted.
        return status(session, run).as_json() | about_calls | about_text


def page(report: dict[str, Any]) -> str:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    environment.filters |= FILTERS | {"duration": duration, "message": str}
    kinds = defaultdict(list)
    for flag in sorted(report["flags"], key=lambda flag: (flag["name"] != GAP, flag["name"])):
        found = flagged([(flag["name"], flag["detail"])], flag["source"], flag["translation"])
        kinds[flag["name"]].append((flag, found))
    # A run numbers its chapters by position, so only a title has the book's own number.
    titles = {chapter["number"]: chapter["title"] for chapter in reversed(report["chapters"])}
    template = environment.get_template("page.html")
    return template.render(run=report, kinds=kinds.items(), titles=titles)
