"""The call ledger: what was asked, what was answered, and what it cost.

Every call runs these statements, so they are built once and go round the ORM.
"""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Executable, Row, bindparam, exists, insert, literal_column, text, update
from sqlmodel import Session, col, func, select

from config.models import Model
from config.money import Price, show
from workers.llm.dialect import Body
from workers.llm.reply import COMPLETE, CallError, Reply
from workers.store.call_texts import PackedReply, PackedRequest, keep_prefix, read_requests
from workers.store.db import change, now, rows
from workers.store.tables import Call, CallState, ModelTraits, Run, Spending

OUT = (CallState.SENT, CallState.BATCHED)
# What a writer locks to reserve under a daily cap.
ANY_DAY = "day"

# A row of `_SAME` or `_STORED`.
SameCall = Row[Any]

_THE_MODEL = (col(Call.provider) == bindparam("provider")) & (col(Call.model) == bindparam("name"))
_SAME = (
    select(Call.state, Call.sample, Call.reply, Call.finish)
    .add_columns(col(Call.id))
    .add_columns(col(Call.job_id), col(Call.started_at), col(Call.trouble), col(Call.error))
    .where(col(Call.request_digest) == bindparam("digest"), _THE_MODEL)
    .where(col(Call.address).is_not_distinct_from(bindparam("address")))
    .order_by(col(Call.sample).desc(), col(Call.started_at))
)
_STORED = (
    select(Call.id, Call.state, Call.sample, Call.finish)
    .where(Call.job_id == bindparam("job"), _THE_MODEL)
    .where(col(Call.step).in_(bindparam("steps", expanding=True)))
    .order_by(col(Call.started_at))
)
_SPENT = select(Spending.spent).where(Spending.account == bindparam("account"))
_PAYER = func.coalesce(Call.run_id, Call.purse)
_OWN, _TODAY = bindparam("payer") == _PAYER, col(Call.account) == bindparam("account")
_HELD: list[Any] = [
    func.coalesce(func.sum(each).filter(col(Call.state) == state, whose), 0)
    for state in OUT
    for each, whose in ((literal_column("1"), _OWN), (Call.reserved, _OWN), (Call.reserved, _TODAY))
]
# One statement, and so one snapshot: another book's call may turn from held to spent at any time.
_STANDING = select(
    func.coalesce(_SPENT.scalar_subquery(), 0),
    exists().where(col(Call.request_digest) == bindparam("digest")).correlate(None),
    exists(ModelTraits),
    *_HELD,
).where((col(Call.state) == CallState.SENT) | (col(Call.state) == CallState.BATCHED))
_OPEN = insert(Call)
_CLOSE = update(Call).where(col(Call.id) == bindparam("call"))
_CLOSE_OUT = _CLOSE.where(col(Call.state) == bindparam("was"))
_CHARGE_RUN = (
    update(Run)
    .where(col(Run.id) == bindparam("run"))
    .values(spent=Run.spent + bindparam("extra"))
    .returning(col(Run.spent))
)
# SQLite and PostgreSQL spell these alike, but SQLAlchemy has a class for each.
_REUSE = text("INSERT INTO reuse (job_id, call_id) VALUES (:job, :call) ON CONFLICT DO NOTHING")
_CHARGE = text(
    "INSERT INTO spending (account, spent) VALUES (:account, :extra) "
    "ON CONFLICT (account) DO UPDATE SET spent = spending.spent + :extra RETURNING spent"
)


@dataclass(frozen=True)
class Totals:
    """What a run or a direct budget, and a day, have spent. They only ever rise."""

    payer: str
    own: int
    account: str
    day: int


@dataclass(frozen=True)
class Held:
    """The reservations of a run or a direct budget, and of a day."""

    calls: int = 0
    own: int = 0
    day: int = 0


@dataclass(frozen=True)
class Standing:
    """What must be known of the ledger to reserve a call."""

    day_spent: int
    # Whether any call has had these bytes, and whether anything has been learnt of any model.
    asked: bool
    learnt: bool
    sent: Held
    batched: Held


@dataclass(frozen=True)
class Entry:
    """What it takes to settle a call that is out. The names are those of its columns."""

    id: str
    state: str
    run_id: str | None
    purse: str | None
    account: str
    reserved: int

    @classmethod
    def of(cls, call: Call) -> "Entry":
        return cls(call.id, call.state, call.run_id, call.purse, call.account, call.reserved)


def account(moment: float, model: Model) -> str:
    day = datetime.fromtimestamp(moment, UTC).date().isoformat()
    return f"{model.provider} {day}" if model.profile.pretend else day


def purse(name: str) -> str:
    """What the ledger calls the direct budget with this name."""
    return f"purse {name}"


def spent(session: Session, account: str) -> int:
    return next((each for (each,) in rows(session, _SPENT, account=account)), 0)


def standing(session: Session, payer: str, account: str, digest: str) -> Standing:
    (row,) = rows(session, _STANDING, payer=payer, account=account, digest=digest)
    day, asked, learnt, *held = map(int, row)
    return Standing(day, bool(asked), bool(learnt), Held(*held[:3]), Held(*held[3:]))


def same_calls(session: Session, body: Body) -> list[SameCall]:
    """The calls that sent these bytes to this model, the latest sample first."""
    key = {**_named(body.model), "address": body.model.base_url, "digest": body.digest}
    return rows(session, _SAME, **key)


def note_reuse(session: Session, job_id: int, call_ids: list[str]) -> None:
    change(session, _REUSE, *({"job": job_id, "call": each} for each in call_ids))


def job_calls(
    session: Session, job_id: int, steps: list[str], model: Model
) -> list[tuple[Body, SameCall]]:
    """What a job has sent for these steps, in order."""
    key = {**_named(model), "job": job_id, "steps": steps}
    found = session.connection().execute(_STORED, key).all()
    sent = read_requests(session, col(Call.id).in_([row.id for row in found])) if found else {}
    return [(Body(model, data), row) for row in found if (data := sent.get(row.id))]


def longest_prompt(session: Session, model: Model, since: float) -> int:
    """In tokens, of those that the server has answered."""
    query = select(func.max(col(Call.usage)["input"].as_integer())).where(
        _THE_MODEL, col(Call.address).is_not_distinct_from(model.base_url), Call.started_at >= since
    )
    return session.scalar(query, _named(model)) or 0


def has_finished_a_reply(session: Session, run_id: str, model: Model) -> bool:
    query = select(Call.id).where(Call.run_id == run_id, _THE_MODEL, Call.finish == COMPLETE)
    return session.scalar(query.limit(1), _named(model)) is not None


def has_answered(session: Session, payer: str, model: Model, since: float) -> bool:
    own = (col(Call.run_id) == payer) | (col(Call.purse) == payer)
    query = select(Call.id).where(own, _THE_MODEL, Call.state == CallState.ANSWERED)
    recent = query.where(Call.started_at >= since).limit(1)
    return session.scalar(recent, _named(model)) is not None


def open_call(
    session: Session, entry: Entry, packed: PackedRequest, price: Price, **columns: Any
) -> None:
    keep_prefix(session, packed)
    body, model = packed.body, packed.body.model
    key = {"provider": model.provider, "model": model.name, "address": model.base_url}
    request = {"request_digest": body.digest, "price": price.model_dump(), "cost": 0}
    change(session, _OPEN, vars(entry) | key | request | columns | {"request": packed.data})


def cost_of(outcome: Reply | CallError, entry: Entry, price: Price) -> int:
    return entry.reserved if outcome.usage is None else price.cost(outcome.usage)


def overcharge(model: Model, entry: Entry, cost: int) -> str | None:
    """Why no more calls may be made, if this one cost more than its worst case."""
    if cost <= entry.reserved:
        return None
    return (
        f"{model} billed {show(cost)} for a call that could cost {show(entry.reserved)} at most: "
        "it ignores the output limit, adds to the prompt or has another price, so no cap can be "
        "promised. If it thinks, switch that off with server.body in the --config file, or set "
        "server.thinking_tokens or server.limit_field there"
    )


def close_call(
    session: Session, entry: Entry, outcome: Reply | CallError, packed: PackedReply, price: Price
) -> Totals:
    """Record the end of a call. One that was given up for lost keeps its reply and its charge."""
    cost = cost_of(outcome, entry, price)
    values = {"call": entry.id, "ended_at": now(session), "price": price.model_dump()}
    if isinstance(outcome, Reply):
        usage = asdict(outcome.usage) if outcome.usage else None
        values |= {"state": CallState.ANSWERED, "reply": packed, "usage": usage}
        values["finish"] = outcome.finish
    else:
        values |= {"state": CallState.FAILED, "error": str(outcome), "trouble": outcome.trouble}
    if change(session, _CLOSE_OUT, values | {"was": entry.state, "cost": cost}):
        return _charge(session, entry, cost)
    charged = session.exec(select(Call.cost).where(Call.id == entry.id)).one()
    change(session, _CLOSE, values | {"cost": max(cost, charged)})
    return _charge(session, entry, max(cost - charged, 0))


def lose(session: Session, call: Call) -> None:
    """The provider may well have billed a call whose reply is gone, so its reservation is spent."""
    call.state, call.cost = CallState.LOST, call.reserved
    _charge(session, Entry.of(call), call.reserved)


def in_flight(session: Session) -> set[str]:
    """The ids of the calls that have been sent and have not ended."""
    return set(session.exec(select(Call.id).where(Call.state == CallState.SENT)))


def expire_calls(session: Session, before: float) -> None:
    query = select(Call).where(Call.state == CallState.SENT, Call.lease_until < before)
    for call in session.exec(query).all():
        lose(session, call)


def count_calls(session: Session, run_id: str, state: CallState | None = None) -> int:
    query = select(func.count()).select_from(Call).where(Call.run_id == run_id)
    return session.exec(query.where(Call.state == state) if state else query).one()


def _charge(session: Session, entry: Entry, extra: int) -> Totals:
    def add(statement: Executable, **to: str | None) -> int:
        return next((total for (total,) in rows(session, statement, extra=extra, **to)), 0)

    own = add(_CHARGE_RUN, run=entry.run_id) if entry.run_id else add(_CHARGE, account=entry.purse)
    # Last, since on PostgreSQL every other book then waits for this row.
    day = add(_CHARGE, account=entry.account)
    return Totals(entry.run_id or entry.purse or "", own, entry.account, day)


def _named(model: Model) -> dict[str, str]:
    return {"provider": model.provider, "name": model.name}
