"""The quality report of a run, as JSON values and as one page that needs nothing else."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from config.durations import duration
from config.money import DOLLAR, show
from orchestrator.books.report import calls, text
from orchestrator.books.run_status import status
from workers.store.db import Store
from workers.store.tables import Run


def build_report(store: Store, run: Run) -> dict[str, Any]:
    with store.reading() as session:
        run = session.get_one(Run, run.id)
        about_text = text.describe(session, run)
        about_calls = calls.describe(session, run, about_text["chapters"])
        # Here the flags are listed, not counted.
        return status(session, run).as_json() | about_calls | about_text


def render_html(store: Store, run: Run) -> str:
    return page(build_report(store, run))


def page(report: dict[str, Any]) -> str:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "money": lambda dollars: show(round(dollars * DOLLAR)),
        "share": lambda share: "–" if share is None else f"{share:.1%}",
        "number": "{:,}".format,
        "duration": duration,
    }
    return environment.get_template("page.html").render(report)
