"""Calls taken together, for reports: a run's, a translation's or an experiment's."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import case
from sqlmodel import Session, col, func, select

from workers.store.ledger import OUT, purse
from workers.store.tables import Book, Call, Job, Reuse, Run, Translation


def calls_of_run(session: Session, run_id: str) -> Sequence[Any]:
    """The figures of each, with its job's pass and position, in the order in which they began."""
    columns = (Call.job_id, Call.step, Call.state, Call.cost, Call.usage, Call.price)
    query = select(*columns, Call.started_at, Call.ended_at, Job.pass_name, Job.position)  # type: ignore[call-overload]
    return list(
        session.exec(query.join(Job).where(Call.run_id == run_id).order_by(Call.started_at))
    )


def calls_made_or_reused(session: Session, translation_id: int) -> list[tuple[Call, Job]]:
    """Each once, with the translation's job that made it, or else one that was spared it."""
    ours = select(Call, Job).where(Job.translation_id == translation_id)
    made = ours.join(Job, col(Job.id) == Call.job_id)
    spared = ours.join(Reuse, col(Reuse.call_id) == Call.id).join(Job, col(Job.id) == Reuse.job_id)
    calls = {call.id: (call, job) for query in (spared, made) for call, job in session.exec(query)}
    return list(calls.values())


def experiment_spending(session: Session, name: str) -> dict[str, int]:
    """By run, and under the experiment's own name for its judges and its miner.

    A call that is still out counts at its worst.
    """
    books = col(Book.name).startswith(f"{name}/")
    runs = select(Run.id).join(Translation).join(Book).where(books)
    payer = func.coalesce(Call.run_id, name)
    cost = case((col(Call.state).in_(OUT), col(Call.reserved)), else_=col(Call.cost))
    ours = col(Call.run_id).in_(runs) | (col(Call.purse) == purse(name))
    query = select(payer, func.sum(cost)).where(ours).group_by(col(Call.run_id))
    return {who: int(amount) for who, amount in session.exec(query)}
