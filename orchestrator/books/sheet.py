"""A person's changes to the story sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books.numbers import labels
from orchestrator.books.recording import Action, recording
from waves.glossary.bank import APPROVED
from waves.sheet import amending
from waves.sheet.facts import DECLINED, PROPOSED, About, Fact
from waves.sheet.sheet_file import Row, Rows
from waves.sheet.slices import last_changes
from workers.store.book_contents import Listed, contents
from workers.store.chapters import load_cut
from workers.store.db import Session
from workers.store.facts import save_facts
from workers.store.tables import Run, Translation
from workers.store.terms import load_sheet, save_terms


def numbered_chapters(session: Session, translation_id: int) -> dict[str, Listed]:
    """The story's chapters in order, by what a place in the sheet calls them."""
    story = [each for each in contents(session, translation_id) if not each.paratext]
    return dict(zip(labels(story), story, strict=True))


class SheetDesk:
    """The sheet of a run's translation. Each change returns how many facts it touched."""

    def __init__(self, session: Session, run: Run) -> None:
        self._session, self._run = session, run
        self.sheet = load_sheet(session, run.translation_id)
        target = Recipe.model_validate(run.recipe).pair.target
        chapters = numbered_chapters(session, run.translation_id)
        self.rows = Rows(self.sheet, {each.key: n for n, each in chapters.items()}, target)

    def set(self, row: Row) -> int:
        return self._store(*amending.adding(self.sheet, [self.rows.fact(row)]))

    def change(self, old: Fact, row: Row) -> int:
        """The row's cells take the place of the fact's. Moved, it loses its quotation."""
        new = self.rows.fact({**self.rows.row(old), "status": APPROVED, **row})
        new = replace(new, weight=old.weight, quote=old.quote if new.since == old.since else "")
        facts, gone = amending.adding(self.sheet, [new])
        return self._store(facts, [*{*gone, old}])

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
        return self.drop(gone)

    def drop(self, facts: Sequence[Fact]) -> int:
        # Otherwise a refrain would be found again when it next recurs.
        refrains = {f.subject for f in facts if f.about == About.REFRAIN and f.status != PROPOSED}
        self._store([Fact(About.REFRAIN, each, status=DECLINED) for each in refrains], facts)
        return len(facts)

    def proposals(self, subjects: Iterable[str] = ()) -> list[Fact]:
        named = set(map(self.sheet.being, subjects))
        proposed = (fact for fact in self.sheet.facts if fact.status == PROPOSED)
        return [fact for fact in proposed if not named or self.sheet.being(fact.subject) in named]

    def approve(self, subjects: Iterable[str]) -> int:
        if not (proposals := self.proposals(subjects)):
            raise InputError("the sheet has no such proposal: see `wavebook sheet list`")
        return self.accept(proposals)

    def accept(self, proposals: Sequence[Fact]) -> int:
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
        identities = {fact.identity for fact in amended.facts}
        replaced = (fact for fact in self.sheet.facts if fact.identity in identities)
        scope = {fact.subject for fact in (*amended.facts, *gone, *replaced)}
        scope |= {term.source for term in amended.terms}
        named = sorted({fact.subject for fact in new or gone})
        with recording(session, run, Action.SHEET, named, scope) as keys:
            save_facts(session, run.translation_id, amended.facts, without=gone)
            if amended.terms:
                save_terms(session, run.translation_id, amended.terms)
            keys.update(
                each.key
                for each in contents(session, run.translation_id)
                if (each.done or each.amended)
                and version in last_changes(amended.sheet, load_cut(session, each.cut_id))
            )
        return len({fact.identity for fact in (*new, *gone)})
