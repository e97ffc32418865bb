"""Books that are stored as `translate` stores them, with no worker to translate them."""

from pathlib import Path

from orchestrator.planning.consent import settle_terms
from orchestrator.planning.options import Options
from orchestrator.scheduling.starting import start
from workers.store.tables import RunState


def store_text(store, name, text, state=RunState.PAUSED, **options):
    """Returns the run. Nobody answers a question."""
    path = Path(f"{name}.txt")
    path.write_text(text, encoding="utf-8")
    given = {"path": path, "book": name, "to": "ru", "model": "rehearsal", **options}

    def attend(session, run):
        run.state = state

    return start(
        store, Options.parse(given), lambda plan: settle_terms(plan, lambda _: False, False), attend
    )
