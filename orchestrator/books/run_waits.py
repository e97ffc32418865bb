"""What keeps a run waiting, in words."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from config.recipe import Recipe
from workers.store.plain_sql import Reader, reader_of
from workers.store.run_summary import RunRow, has_running_job
from workers.store.states import STOPPED, RunState

if TYPE_CHECKING:
    from workers.store.db import Session
    from workers.store.tables import Run


def waiting_for(source: "Session | Reader", run: "Run | RunRow") -> str | None:
    """What keeps a run from doing anything just now, or will once it is resumed."""
    reader = reader_of(source)
    if (
        run.not_before
        and run.state in (RunState.RUNNING, *STOPPED)
        and reader.now() < run.not_before
    ):
        return f"waiting to start at {_local(run.not_before)}"
    if run.state != RunState.RUNNING or has_running_job(reader, run.id):
        return None
    return _why_idle(reader.session(), run)


def _why_idle(session: "Session", run: "Run | RunRow") -> str | None:
    from workers.calls.admission import PEAK_MARGIN_SECONDS
    from workers.store import jobs, ledger, run_jobs
    from workers.store.db import now
    from workers.store.tables import CallState

    if jobs.has_work(session, run.id):
        return None
    moment = now(session)
    if calls := ledger.count_calls(session, run.id, CallState.BATCHED):
        count = f"{calls} request{'s' * (calls != 1)}"
        return f"waiting for {count} in the provider's batch queue, which can take a day"
    if (until := run_jobs.next_due(session, run.id)) is None:
        return None
    recipe = Recipe.model_validate(run.recipe)
    peaks = (model.profile.peak for model in (recipe.draft, recipe.editor) if run.off_peak)
    if any(peak and peak.end(moment, moment + PEAK_MARGIN_SECONDS) for peak in peaks):
        return f"waiting for the cheap hours, which begin at {_local(until)}"
    error = run_jobs.last_error(session, run.id)
    return f"waiting until {_local(until)} to try again" + (f" after {error}" if error else "")


def _local(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC).astimezone():%Y-%m-%d %H:%M:%S %Z}"
