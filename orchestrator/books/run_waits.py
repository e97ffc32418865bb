"""What keeps a run waiting, in words."""

from datetime import UTC, datetime

from config.recipe import Recipe
from workers.calls.admission import PEAK_MARGIN_SECONDS
from workers.store import jobs, ledger, run_jobs
from workers.store.db import Session, now
from workers.store.tables import STOPPED, CallState, Run, RunState


def waiting_for(session: Session, run: Run) -> str | None:
    """What keeps a run from doing anything just now, or will once it is resumed."""
    if (
        run.not_before
        and run.state in (RunState.RUNNING, *STOPPED)
        and now(session) < run.not_before
    ):
        return f"waiting to start at {_local(run.not_before)}"
    if run.state != RunState.RUNNING or jobs.has_work(session, run.id):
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
