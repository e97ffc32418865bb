"""The rest of a stopped run: what it would take, and planning it anew from the stored file."""

import re
from dataclasses import dataclass, replace

from config.errors import InputError
from config.money import amount
from config.recipe import Recipe
from orchestrator.files.inputs import BookFile, KnownStart, Reading, open_book_file
from orchestrator.files.own_output import OwnOutput
from orchestrator.planning.amendments import price_of_changes
from orchestrator.planning.consent import suggested_cap
from orchestrator.planning.options import Addition
from orchestrator.planning.pinned_cuts import borrowed_chapter
from orchestrator.planning.plan import Plan
from orchestrator.planning.survey import survey
from orchestrator.planning.takeover import learning_plan
from workers.store.book_contents import contents
from workers.store.db import Session
from workers.store.editions import edition_file
from workers.store.tables import FINISHED, Cut, Run, RunChapter

# As a run's reason has them when it stops at a cap.
_CAP = re.compile(r"could cost \$([\d,.]+), more than the --([a-z-]+)")


class Continuation(Addition):
    """It adds nothing, so only the chapters that were left unfinished are planned."""

    stored: BookFile

    @property
    def offers_chapters(self) -> bool:
        return False

    def read(self, own: OwnOutput, known: KnownStart) -> BookFile:
        return self.stored


def stored_file(session: Session, run: Run) -> BookFile:
    file = open_book_file(*edition_file(session, run.edition_id), Reading(**run.reading))
    return replace(file, warnings=(), reader_warnings=())


def survey_rest(session: Session, options: Addition) -> Plan:
    """The rest of an import is to learn from it."""
    plan = survey(session, options)
    if (run := plan.previous) is None:
        # Those are two translations.
        raise InputError("a rehearsal cannot be mixed with a real model")
    if not (is_learning(run) or is_import(session, run)):
        return plan
    own = (each for each in contents(session, run.translation_id) if each.run_id == run.id)
    chapters = [
        replace(borrowed_chapter(session, run.translation_id, c), borrowed=None) for c in own
    ]
    plan = replace(plan, following=[], outdated=frozenset())
    return learning_plan(session, plan, chapters, run.translation_id)


def is_learning(run: Run) -> bool:
    return Recipe.model_validate(run.recipe).learning


def is_import(session: Session, run: Run) -> bool:
    """Whether it only stored an earlier translation."""
    first = session.get(RunChapter, (run.id, 0))
    if not first or first.borrowed or run.state not in FINISHED or run.spent or is_learning(run):
        return False
    return session.get_one(Cut, first.cut_id).import_digest is not None


@dataclass(frozen=True)
class Shortfall:
    # The option whose cap has stopped the run, and a value for it that should see the run through.
    cap: str
    enough: int
    # What is left to do, by the estimate, and the most that the next call could cost.
    rest: int
    next_call: int


def shortfall(session: Session, run: Run) -> Shortfall:
    said = _CAP.search(run.reason or "")
    cap = said[2].replace("-", "_") if said else "budget"
    next_call = amount(said[1].replace(",", "")) if said else 0
    rest = price_of_changes(session, run, repairs=False).cost
    if cap == "call_budget":
        return Shortfall(cap, suggested_cap(next_call), rest, next_call)
    used = run.spent if cap == "budget" else run.daily_budget or 0
    return Shortfall(cap, suggested_cap(rest, used + next_call), rest, next_call)
