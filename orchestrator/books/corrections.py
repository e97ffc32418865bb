"""A person's revision of a segment. No pass covers it, and every export has it.

It may have several paragraphs, one to a line. It may be empty: then its words are in the paragraph
above, or the person has left it out.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import regex

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books.flags import find_flags
from waves.book import digest
from waves.sheet.facts import Sheet
from workers.store import stages
from workers.store.chapters import add_corrections, current, load_cut, revisions, verbatim_keys
from workers.store.contents import entry_of_cut, last_runs_with
from workers.store.db import Session, Store, now
from workers.store.flags import chapter_flags, save_flags
from workers.store.jobs import let_go
from workers.store.run_jobs import failed_drafts
from workers.store.tables import JobState, Run, RunChapter, RunState

LONGEST_CORRECTION = 20_000
# No-break spaces are the translator's own, and stay.
_BLANKS = regex.compile(r"[ \p{Cc}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]+")

# By the id of a cut: the indexes of its segments that have a new text.
Changed = Mapping[int, Collection[int]]


class Conflict(InputError):
    """The segment's text is no longer what the person saw."""


@dataclass(frozen=True)
class Correction:
    cut_id: int
    # The segment's, in the cut.
    index: int
    text: str
    # The version that the person saw. With None, it replaces whatever is there.
    seen: str | None = None
    # Neither reflow nor the layout of dialogue touches it, or any later correction of it.
    verbatim: bool = True


def version(text: str | None) -> str:
    """What a person saw. It goes by the text, so a revision that changed nothing is no conflict."""
    return digest(text or "")


def tidied(text: str) -> str:
    """As it is stored: no blank lines, control characters or spare spaces."""
    lines = (_BLANKS.sub(" ", line).strip() for line in text.split("\n"))
    return unicodedata.normalize("NFC", "\n".join(filter(None, lines)))


def correct(
    store: Store, run: Run, entry: RunChapter, index: int, text: str, seen: str, sheet: Sheet
) -> None:
    """Give a drafted segment the text that was typed, if its version is still `seen`."""
    if len(text) > LONGEST_CORRECTION:
        raise InputError(f"a paragraph may have at most {LONGEST_CORRECTION:,} characters")
    if not tidied(text):
        raise InputError("a paragraph cannot be left empty")
    with store.writing() as session:
        chapter = load_cut(session, entry.cut_id)
        key = chapter.segments[index].key
        failed = failed_drafts(session, run.translation_id, chapter.key)
        drafted = revisions(session, run, chapter.key, [key])
        if not drafted and not any(key in job.missing for job in failed):
            raise InputError("this paragraph has not been drafted yet")
        typed = Correction(entry.cut_id, index, text, seen, verbatim=False)
        changed = store_corrections(session, run, [typed])
    refresh_flags(store, run, changed, sheet)


def correct_many(store: Store, run: Run, corrections: Iterable[Correction], sheet: Sheet) -> None:
    """All of them, in any chapters of the book, or none if one is a `Conflict`."""
    with store.writing() as session:
        changed = store_corrections(session, run, corrections)
    refresh_flags(store, run, changed, sheet)


def store_corrections(session: Session, run: Run, corrections: Iterable[Correction]) -> Changed:
    """The part of `correct_many` that belongs in a transaction."""
    by_cut, changed = defaultdict(list), defaultdict(set)
    for each in corrections:
        by_cut[each.cut_id].append(each)
    # One time for all, by which an import is recognised later.
    time = now(session)
    for cut_id, own in by_cut.items():
        chapter = load_cut(session, cut_id)
        texts = current(revisions(session, run, chapter.key))
        kept = verbatim_keys(session, run.translation_id, chapter.key)
        new = {}
        for each in own:
            key, text = chapter.segments[each.index].key, tidied(each.text)
            if text == texts.get(key) and (key in kept or not each.verbatim):
                continue
            if each.seen not in (None, version(texts.get(key))):
                raise Conflict("this paragraph has changed since you opened it")
            new[key] = text, each.verbatim or not text or "\n" in text
            changed[cut_id].add(each.index)
        fill_gaps(session, run, chapter.key, new.keys())
        add_corrections(session, run.translation_id, chapter.key, new, time)
    return changed


def fill_gaps(session: Session, run: Run, chapter_key: str, keys: Collection[str]) -> None:
    """A rerun then has nothing to pay for here."""
    for job in failed_drafts(session, run.translation_id, chapter_key):
        if any(key in keys for key in job.missing):
            job.missing = [key for key in job.missing if key not in keys]
            if not job.missing:
                let_go(job, JobState.DONE)
                owner = session.get_one(Run, job.run_id)
                if owner.state == RunState.GAPS:
                    stages.end(session, owner)


def refresh_flags(store: Store, run: Run, changed: Changed, sheet: Sheet) -> None:
    """In this run, and in the last that had each chapter, from which the next inherits them."""
    with store.reading() as session:
        last = last_runs_with(session, run.translation_id, changed.keys())
    for cut_id, newest in last.items():
        for each in {run.id: run, newest.id: newest}.values():
            _refresh_chapter(store, each, cut_id, changed[cut_id], sheet)


def _refresh_chapter(
    store: Store, run: Run, cut_id: int, indexes: Collection[int], sheet: Sheet
) -> None:
    """The checks take a while, so they run outside the write transaction."""
    with store.reading() as session:
        entry = entry_of_cut(session, run.id, cut_id)
        if entry is None:
            return
        chapter = load_cut(session, cut_id)
        history = revisions(session, run, chapter.key)
        found = find_flags(session, run, chapter, sheet, Recipe.model_validate(run.recipe).pair)
    with store.writing() as session:
        overtaken = revisions(session, run, chapter.key) != history
        stored = {(f.index, f.name) for f in chapter_flags(session, run.id, entry.position)}
        if not overtaken and (entry.done or stored):
            # Other paragraphs get no new flags: an earlier release kept no dismissals.
            kept = [f for f in found if f.index in indexes or (f.index, f.name) in stored]
            save_flags(session, run.id, entry.position, kept)
    if overtaken:
        _refresh_chapter(store, run, cut_id, indexes, sheet)
