"""--at, --off-peak and --batch as the user sees them: the refusal, the price and the wait."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlmodel import Session, col, func, select

from config.errors import InputError
from config.models import Model
from config.recipe import Recipe
from workers.calls.admission import PEAK_MARGIN_SECONDS
from workers.store import jobs, ledger
from workers.store.db import now
from workers.store.tables import STOPPED, Call, CallState, Job, JobState, Run, RunState


def check_schedule(models: Sequence[Model], off_peak: bool | None, batch: bool | None) -> None:
    """Each option applies to those of the models that offer it, and at least one must."""
    names = " or ".join(dict.fromkeys(map(str, models)))
    if off_peak and not any(model.profile.peak for model in models):
        raise InputError(f"--off-peak: no cheap hours are known for {names}; DeepSeek has them")
    if batch and not any(model.profile.batch_percent for model in models):
        raise InputError(f"--batch uses OpenAI's Batch API, which does not serve {names}")


def discounted(model: Model, off_peak: bool | None, batch: bool | None) -> Model:
    """The model at the price that the options would get it for. For estimates only."""
    if batch and model.profile.batch_percent:
        return model.model_copy(update={"price": model.batch_price})
    if off_peak:
        return model.model_copy(update={"price": model.price.scaled(model.price.off_peak_percent)})
    return model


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
    waiting = select(func.min(Job.not_before)).filter_by(run_id=run.id, state=JobState.PENDING)
    if (until := session.exec(waiting).one()) is None:
        return None
    recipe = Recipe.model_validate(run.recipe)
    peaks = (model.profile.peak for model in (recipe.draft, recipe.editor) if run.off_peak)
    if any(peak and peak.end(moment, moment + PEAK_MARGIN_SECONDS) for peak in peaks):
        return f"waiting for the cheap hours, which begin at {_local(until)}"
    last = select(Call.error).where(Call.run_id == run.id).order_by(col(Call.started_at).desc())
    error = session.exec(last.limit(1)).first()
    return f"waiting until {_local(until)} to try again" + (f" after {error}" if error else "")


def _local(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC).astimezone():%Y-%m-%d %H:%M:%S %Z}"
