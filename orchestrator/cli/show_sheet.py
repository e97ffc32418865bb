"""What is printed of the story sheet."""

from config.money import show as money
from config.plurals import count
from orchestrator.books.sheet import SheetDesk
from orchestrator.cli.printing import print_json, remark, table
from orchestrator.planning.amendments import price_of_proposals
from waves.sheet.sheet_file import FIELDS
from workers.store.db import Session
from workers.store.facts import has_proposals
from workers.store.tables import Run


def facts(session: Session, run: Run, as_json: bool) -> None:
    rows = SheetDesk(session, run).rows.all()
    if as_json:
        print_json(rows)
    elif rows:
        table([FIELDS, *(tuple(row.values()) for row in rows)])
        proposals(session, run)
    else:
        remark("The sheet is empty: the book has not been read.")


def proposals(session: Session, run: Run) -> None:
    if not has_proposals(session, run.translation_id):
        return
    desk = SheetDesk(session, run)
    remark("The reading contradicts your glossary or finished chapters, which stay as they are:")
    for row in map(desk.rows.row, desk.proposals()):
        whom = " to ".join(filter(None, (row["subject"], row["listener"])))
        remark(f"  {whom}: {row['value']}, by “{row['quote']}”")
    price = price_of_proposals(session, run)
    remark(
        f"`wavebook sheet approve {run.id}` edits the finished chapters to agree, in up to "
        f"{count(price.calls, 'call')}, about {money(price.cost)}. Add --no to leave all as it is."
    )
