"""The call ledger: what was asked, what was answered, and what it cost."""

import zlib
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from sqlmodel import Session, col, func, select

from config.models import REHEARSAL, Model
from workers.llm.reply import Reply
from workers.store.db import now
from workers.store.tables import Call, CallState, Request, Run, Spending


@dataclass(frozen=True)
class Totals:
    """What a run and a day have spent. They only ever rise."""

    run_id: str | None
    run: int
    account: str
    day: int


def account(session: Session, model: Model) -> str:
    day = datetime.fromtimestamp(now(session), UTC).date().isoformat()
    return f"{REHEARSAL} {day}" if model.provider == REHEARSAL else day


def totals(session: Session, run_id: str | None, account: str) -> Totals:
    run = session.get(Run, run_id) if run_id else None
    day = session.get(Spending, account)
    return Totals(run_id, run.spent if run else 0, account, day.spent if day else 0)


def in_flight(session: Session) -> list[tuple[str | None, str, int]]:
    """The run, account and reservation of each call that is out."""
    query = select(Call.run_id, Call.account, Call.reserved).where(Call.state == CallState.SENT)
    return list(session.exec(query))


def same_call(session: Session, model: Model, digest: str, sample: int) -> Call | None:
    """A call with this key that is answered, or else one that is still out.

    A later sample is a rerun's, made because the earlier ones were no good, so it is preferred.
    """
    calls = session.exec(
        select(Call)
        .where(Call.request_digest == digest, Call.sample >= sample)
        .where(Call.provider == model.provider, Call.model == model.name)
        .where(Call.address == model.base_url)
        .order_by(col(Call.sample).desc(), col(Call.started_at))
    ).all()
    states = (CallState.ANSWERED, CallState.SENT)
    return next((call for state in states for call in calls if call.state == state), None)


def stored_body(session: Session, job_id: int, step: str, model: Model) -> bytes | None:
    """The bytes that a job sent for this step before, whatever has changed since."""
    body = session.exec(
        select(Request.body)
        .join(Call)
        .where(Call.job_id == job_id, Call.step == step)
        .where(Call.provider == model.provider, Call.model == model.name)
        .limit(1)
    ).first()
    return zlib.decompress(body) if body else None


def open_call(session: Session, call: Call, body: bytes) -> None:
    known = select(Request.digest).where(Request.digest == call.request_digest)
    if session.exec(known).first() is None:
        session.add(Request(digest=call.request_digest, body=zlib.compress(body)))
        session.flush()
    session.add(call)


def close_call(
    session: Session, call_id: str, cost: int, reply: Reply | None, error: str | None = None
) -> Totals:
    """Record the end of a call. One that was given up for lost keeps its reply and its charge."""
    call = session.get_one(Call, call_id)
    if reply:
        call.reply, call.finish = reply.text, reply.finish
        call.usage = asdict(reply.usage) if reply.usage else None
    call.state = CallState.FAILED if error else CallState.ANSWERED
    call.error, call.ended_at = error, now(session)
    return _charge(session, call, max(cost, call.cost))


def expire_calls(session: Session, before: float) -> None:
    """The provider may well have billed a call whose worker died, so its reservation is spent."""
    query = select(Call).where(Call.state == CallState.SENT, Call.lease_until < before)
    for call in session.exec(query).all():
        call.state = CallState.LOST
        _charge(session, call, call.reserved)


def _charge(session: Session, call: Call, cost: int) -> Totals:
    extra, call.cost = cost - call.cost, cost
    run = session.get(Run, call.run_id) if call.run_id else None
    if run:
        run.spent += extra
    day = session.get(Spending, call.account) or Spending(account=call.account)
    day.spent += extra
    session.add(day)
    return Totals(call.run_id, run.spent if run else 0, call.account, day.spent)


def count_calls(session: Session, run_id: str, state: CallState | None = None) -> int:
    query = select(func.count()).select_from(Call).where(Call.run_id == run_id)
    return session.exec(query.where(Call.state == state) if state else query).one()
