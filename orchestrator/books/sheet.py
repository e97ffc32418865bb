"""A person's changes to the story sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books.reopening import reopen
from waves.glossary.bank import APPROVED
from waves.sheet import amending
from waves.sheet.facts import DECLINED, PROPOSED, About, Fact
from waves.sheet.sheet_file import Row, Rows
from waves.sheet.slices import last_changes
from workers.store.book_contents import contents
from workers.store.chapters import load_cut
from workers.store.db import Session
from workers.store.facts import save_facts, story_chapters
from workers.store.tables import Run, Translation
from workers.store.terms import load_sheet, save_terms


class SheetDesk:
    """The sheet of a run's translation. Each change returns how many facts it touched."""

    def __init__(self, session: Session, run: Run) -> None:
        self._session, self._run = session, run
        self.sheet = load_sheet(session, run.translation_id)
        target = Recipe.model_validate(run.recipe).pair.target
        self.rows = Rows(self.sheet, story_chapters(session, run.translation_id), target)

    def set(self, row: Row) -> int:
        return self._store(*amending.adding(self.sheet, [self.rows.fact(row)]))

    def take_in(self, rows: Sequence[Row], file_name: str) -> int:
        """The file's facts about a subject take the place of all that the sheet has about it."""
        facts = []
        for number, row in enumerate(rows, 1):
            try:
                facts.append(self.rows.fact(row))
            except InputError as error:
                raise InputError(f"{file_name}, fact {number}: {error}") from None
        return self._store(*amending.replacing(self.sheet, facts))

    def remove(self, row: Row) -> int:
        """With no place, all the facts of that kind about the subject."""
        about, subject, other = self.rows.subject(row)
        key = self.sheet.key(Fact(about, subject, other=other))
        since = self.rows.place(row["from"], about) if row.get("from") else None
        gone = [
            fact
            for fact in self.sheet.facts
            if self.sheet.key(fact) == key
            and self.sheet.being(fact.subject) == self.sheet.being(subject)
            and since in (None, fact.since)
            and fact.status != DECLINED
        ]
        if not gone:
            raise InputError("the sheet has no such fact: see `wavebook sheet list`")
        # Otherwise it would be found again when it next recurs.
        self._store([Fact(about, subject, status=DECLINED)] * (about == About.REFRAIN), gone)
        return len(gone)

    def proposals(self, subjects: Iterable[str] = ()) -> list[Fact]:
        named = set(map(self.sheet.being, subjects))
        proposed = (fact for fact in self.sheet.facts if fact.status == PROPOSED)
        return [fact for fact in proposed if not named or self.sheet.being(fact.subject) in named]

    def approve(self, subjects: Iterable[str]) -> int:
        if not (proposals := self.proposals(subjects)):
            raise InputError("the sheet has no such proposal: see `wavebook sheet list`")
        self._store([replace(fact, status=APPROVED) for fact in proposals], proposals)
        return len(proposals)

    def decline(self, subjects: Iterable[str]) -> int:
        return self._store([], self.proposals(subjects))

    def _store(self, new: Sequence[Fact], gone: Sequence[Fact]) -> int:
        session, run = self._session, self._run
        if not (new or gone):
            return 0
        version = session.get_one(Translation, run.translation_id).bank_version + 1
        amended = amending.amended(self.sheet, new, gone, version)
        save_facts(session, run.translation_id, amended.facts, without=gone)
        if amended.terms:
            save_terms(session, run.translation_id, amended.terms)
        touched = {
            each.key
            for each in contents(session, run.translation_id)
            if each.done and version in last_changes(amended.sheet, load_cut(session, each.cut_id))
        }
        if touched:
            reopen(session, run.translation_id, touched)
        return len({fact.identity for fact in (*new, *gone)})
