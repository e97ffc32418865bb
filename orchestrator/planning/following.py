"""How much of a book has yet to follow the changes to its glossary and its sheet."""

from dataclasses import dataclass

from orchestrator.planning.amendments import price_of_changes
from orchestrator.planning.consent import suggested_cap
from orchestrator.planning.estimate import Estimate
from workers.store.book_contents import amended
from workers.store.chapters import corrected_chapters
from workers.store.db import Session
from workers.store.tables import Run


@dataclass(frozen=True)
class Following:
    chapters: int
    # How many of them have paragraphs that a person has corrected or imported.
    corrected: int
    # The most that is left of the run.
    estimate: Estimate
    # A --budget that would cover it, if the run's own does not.
    cap: int | None


def following(session: Session, run: Run) -> Following:
    """`run` is the translation's last."""
    keys = {each.key for each in amended(session, run.translation_id)}
    if not keys:
        return Following(0, 0, Estimate([]), None)
    price = price_of_changes(session, run)
    short = run.budget is not None and price.cost > max(run.budget - run.spent, 0)
    cap = suggested_cap(price.cost, run.spent) if short else None
    written = keys & corrected_chapters(session, run.translation_id)
    return Following(len(keys), len(written), price, cap)
