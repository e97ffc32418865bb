"""A person's revision of a segment. No pass covers it, and every export has it."""

import unicodedata

import regex

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books.flags import find_flags
from waves.book import Chapter, digest
from waves.sheet.facts import Sheet
from workers.store import stages
from workers.store.chapters import add_correction, current, load_cut, revisions
from workers.store.contents import entry_of_cut
from workers.store.db import Session, Store
from workers.store.flags import chapter_flags, save_flags
from workers.store.jobs import let_go
from workers.store.run_jobs import failed_drafts
from workers.store.runs import last_run
from workers.store.tables import JobState, Run, RunChapter, RunState

LONGEST_CORRECTION = 20_000
# A segment is one line. No-break spaces are the translator's own, and stay.
_BLANKS = regex.compile(r"[ \p{Cc}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]+")


class Conflict(InputError):
    """The segment's text is no longer what the person saw."""


def version(text: str | None) -> str:
    """What a person saw. It goes by the text, so a revision that changed nothing is no conflict."""
    return digest(text or "")


def correct(
    store: Store, run: Run, entry: RunChapter, index: int, text: str, seen: str, sheet: Sheet
) -> None:
    """Give the chapter's segment at `index` a new text, if its version is still `seen`."""
    text = _one_line(text)
    with store.writing() as session:
        chapter = load_cut(session, entry.cut_id)
        key = chapter.segments[index].key
        standing = current(revisions(session, run, chapter.key, [key])).get(key)
        if text == standing:
            return
        if version(standing) != seen:
            raise Conflict("this paragraph has changed since you opened it")
        if not _fill_gap(session, run, chapter.key, key) and standing is None:
            raise InputError("this paragraph has not been drafted yet")
        add_correction(session, run.translation_id, chapter.key, key, text)
        newest = last_run(session, run.translation_id) or run
    # The next run inherits its flags from the newest.
    for each in {run.id: run, newest.id: newest}.values():
        _refresh_flags(store, each, entry.cut_id, chapter, index, sheet)


def _one_line(text: str) -> str:
    if len(text) > LONGEST_CORRECTION:
        raise InputError(f"a paragraph may have at most {LONGEST_CORRECTION:,} characters")
    text = unicodedata.normalize("NFC", _BLANKS.sub(" ", text).strip())
    if not text:
        raise InputError("a paragraph cannot be left empty")
    return text


def _fill_gap(session: Session, run: Run, chapter_key: str, key: str) -> bool:
    """Returns whether it was one. A rerun then has nothing to pay for here."""
    failed = failed_drafts(session, run.translation_id, chapter_key)
    jobs = [job for job in failed if key in job.missing]
    for job in jobs:
        job.missing = [other for other in job.missing if other != key]
        if not job.missing:
            let_go(job, JobState.DONE)
            owner = session.get_one(Run, job.run_id)
            if owner.state == RunState.GAPS:
                stages.end(session, owner)
    return bool(jobs)


def _refresh_flags(
    store: Store, run: Run, cut_id: int, chapter: Chapter, index: int, sheet: Sheet
) -> None:
    """The checks take a while, so they run outside the write transaction."""
    with store.reading() as session:
        entry = entry_of_cut(session, run.id, cut_id)
        if entry is None:
            return
        history = revisions(session, run, chapter.key)
        found = find_flags(session, run, chapter, sheet, Recipe.model_validate(run.recipe).pair)
    with store.writing() as session:
        overtaken = revisions(session, run, chapter.key) != history
        stored = {(f.index, f.name) for f in chapter_flags(session, run.id, entry.position)}
        if not overtaken and (entry.done or stored):
            # What a person has dismissed in other paragraphs does not come back.
            kept = [f for f in found if f.index == index or (f.index, f.name) in stored]
            save_flags(session, run.id, entry.position, kept)
    if overtaken:
        _refresh_flags(store, run, cut_id, chapter, index, sheet)
