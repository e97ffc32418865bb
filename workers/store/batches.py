"""A batch's life in SQL, from the gathering of its calls to their settlement."""

from collections.abc import Mapping, Sequence

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select, update

from config.models import Model
from config.money import Price, Usage
from workers.llm.dialect import Body
from workers.llm.reply import CallError, Reply, Trouble
from workers.store import jobs, ledger
from workers.store.call_texts import PackedReply, read_requests
from workers.store.db import now
from workers.store.runs import Interrupted, served, stop_run
from workers.store.tables import Batch, Call, CallState, Run, RunState

# Far below the provider's limits on a file. It bounds a worker's memory and its longest write.
MOST_CALLS = 1000
# A batch is closed when its run has nothing else to do and has been still this long; or when its
# first call has waited the second time.
_STILL_SECONDS, _LONGEST_GATHERING = 2, 60
NOT_RUN = CallError(Trouble.BUSY, "its batch ended before its turn", usage=Usage())

_BATCHED = col(Call.state) == CallState.BATCHED
_LOOSE = _BATCHED & col(Call.batch_id).is_(None)


def wanted(run: Run, moment: float) -> bool:
    return run.state == RunState.RUNNING and run.batch and moment >= (run.not_before or 0)


def model_of(call: Call) -> Model:
    return Model(provider=call.provider, name=call.model, base_url=call.address)


def runs_with_loose_calls(session: Session, only_run: str | None) -> Sequence[str]:
    """Those whose calls wait to be put into a batch."""
    return session.exec(select(Run.id).join(Call).where(_LOOSE, _tended(only_run)).distinct()).all()


def due(session: Session, only_run: str | None) -> list[tuple[Batch, Model]]:
    """The batches that it is time to order or to ask after."""
    query = select(Batch).join(Run).where(col(Batch.due_at) <= now(session), _tended(only_run))
    return _with_models(session, session.exec(query).all())


def unended(session: Session, run_id: str) -> list[tuple[Batch, Model]]:
    query = select(Batch).where(Batch.run_id == run_id, col(Batch.due_at).is_not(None))
    return _with_models(session, session.exec(query).all())


def calls_of(session: Session, batch: Batch) -> Sequence[Call]:
    return session.exec(select(Call).where(_BATCHED, Call.batch_id == batch.id)).all()


def bodies_of(session: Session, batch: Batch, model: Model) -> dict[str, Body]:
    """Those that are not damaged."""
    sent = read_requests(session, _BATCHED & (col(Call.batch_id) == batch.id))
    return {call_id: Body(model, data) for call_id, data in sent.items()}


def gather(session: Session, run_id: str) -> None:
    """Put the run's loose calls to one model into a batch, if it is time to."""
    run, moment = session.get_one(Run, run_id), now(session)
    loose = select(Call).where(_LOOSE, Call.run_id == run_id).order_by(col(Call.started_at))
    if not wanted(run, moment):
        settle(session, run_id, session.exec(loose).all(), {}, NOT_RUN)
        return
    times = select(func.min(Call.started_at), func.max(Call.started_at))
    first, last = session.exec(times.where(_LOOSE, Call.run_id == run_id)).one()
    still = (
        last is not None and last < moment - _STILL_SECONDS and not jobs.has_work(session, run_id)
    )
    if first is None or not (still or first < moment - _LONGEST_GATHERING):
        return
    earlier = session.exec(select(Batch).where(Batch.run_id == run_id)).all()
    refused = [batch.size for batch in earlier if batch.too_large]
    # The provider's limit is on all the tokens in its queue, so from then on one goes at a time.
    if refused and any(batch.due_at is not None for batch in earlier):
        return
    calls = session.exec(loose.limit(max(min(refused) // 2, 1) if refused else MOST_CALLS)).all()
    ids = [call.id for call in calls if model_of(call) == model_of(calls[0])]
    batch = Batch(run_id=run_id, size=len(ids), created_at=moment, due_at=moment)
    session.add(batch)
    session.flush()
    session.exec(update(Call).where(col(Call.id).in_(ids)).values(batch_id=batch.id))


def move(session: Session, seen: Batch, seconds: float | None, **columns: str | None) -> Batch:
    """Set when the batch is next due, or end it. Only whoever set it last, or finds it due, may."""
    batch = session.get_one(Batch, seen.id)
    if batch.due_at != seen.due_at:
        raise Interrupted("the batch has passed to another worker")
    batch.due_at = None if seconds is None else now(session) + seconds
    return batch.sqlmodel_update(columns)


def loosen(session: Session, batch: Batch) -> None:
    batch.too_large = True
    session.exec(update(Call).where(col(Call.batch_id) == batch.id).values(batch_id=None))


def settle(
    session: Session,
    run_id: str,
    calls: Sequence[Call],
    outcomes: Mapping[str, tuple[Reply | CallError, PackedReply]],
    otherwise: CallError,
) -> None:
    """Record the calls' ends, and wake their jobs, which find them in the ledger."""
    for call in calls:
        outcome, packed = outcomes.get(call.id, (otherwise, None))
        entry, price = ledger.Entry.of(call), Price.model_validate(call.price)
        ledger.close_call(session, entry, outcome, packed, price)
        reason = ledger.overcharge(model_of(call), entry, ledger.cost_of(outcome, entry, price))
        if isinstance(outcome, CallError) and outcome.trouble is Trouble.FATAL:
            reason = f"{model_of(call)}: {outcome}"
        if reason:
            stop_run(session, run_id, RunState.HALTED, reason)
    jobs.wake(session, run_id)


def _tended(only_run: str | None) -> ColumnElement[bool]:
    """A stopped run has no worker of its own, and what it has paid for is still to be fetched."""
    return served(only_run) | (col(Run.state) != RunState.RUNNING)


def _with_models(session: Session, batches: Sequence[Batch]) -> list[tuple[Batch, Model]]:
    call = select(Call).limit(1)
    return [(b, model_of(session.exec(call.where(Call.batch_id == b.id)).one())) for b in batches]
