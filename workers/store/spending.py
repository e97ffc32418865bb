"""What was spent in each UTC month."""

from collections import Counter
from collections.abc import Iterable

from sqlmodel import Session, col, func, select

from workers.store.tables import Call, Run, Spending


def by_month(session: Session) -> dict[str, int]:
    """Real money only, with that of deleted books and of the calls that belong to no book."""
    days = select(Spending.account, Spending.spent).where(col(Spending.account).like("____-__-__"))
    return _months(session.exec(days))


def translation_by_month(session: Session, translation_id: int) -> dict[str, int]:
    query = select(Call.account, func.sum(Call.cost)).join(Run).group_by(col(Call.account))
    return _months(session.exec(query.where(Run.translation_id == translation_id)))


def _months(accounts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """A rehearsal's account has a name before its day."""
    months: Counter[str] = Counter()
    for account, spent in accounts:
        months[account.rpartition(" ")[2][:7]] += int(spent)
    return {month: spent for month, spent in sorted(months.items()) if spent}
