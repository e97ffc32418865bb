"""Keeps better rules for headings from dividing anew what an earlier release has stored."""

from collections.abc import Sequence
from dataclasses import replace

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.files.inputs import BookFile
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.options import chapter_numbers
from orchestrator.planning.pinned_cuts import borrowed_chapter
from orchestrator.planning.plan import Plan
from waves.book import READER_VERSION
from workers.store.book_contents import Listed, contents
from workers.store.books import known_chapters, reader_versions, story_titles
from workers.store.chapters import run_chapters
from workers.store.db import Session
from workers.store.editions import find_edition
from workers.store.facts import chapter_ranks
from workers.store.tables import Book, Run


def with_counted_notices(session: Session, book: Book, file: BookFile) -> BookFile:
    """A notice that was stored as a chapter stays one, so that --chapters counts as it did."""
    if reader_versions(session, book) <= {READER_VERSION}:
        return file
    told = story_titles(session, book)
    chapters = [replace(c, paratext=False) if c.title in told else c for c in file.chapters]
    return replace(file, chapters=chapters)


def as_divided_before(
    session: Session, book: Book, plan: Plan, amendments: Amendments
) -> Plan | None:
    """The plan with the last run's own chapters, if it asks for just what that run was given."""
    run = plan.previous
    if run is None or not _reads_alike(session, book, plan, run):
        return None
    entries = [entry for entry in run_chapters(session, run) if not entry.borrowed]
    listed = {each.cut_id: each for each in contents(session, run.translation_id)}
    if not entries or any(entry.cut_id not in listed for entry in entries):
        return None
    own = [listed[entry.cut_id] for entry in entries]
    numbers = {max(entry.number, 1) for entry in entries}
    count = max(numbers) + _goes_on(session, book, plan, run, own)
    try:
        if chapter_numbers(plan.options.chapters, count) != numbers:
            return None
    except InputError:
        return None
    chapters = [
        replace(each, number=entry.number, jobs=amendments.standing(each.chapter, each.jobs))
        for entry in entries
        for each in [borrowed_chapter(session, run.translation_id, listed[entry.cut_id])]
    ]
    keys = {each.key for each in own}
    following = [each for each in plan.following if each.chapter.key not in keys]
    remarks = [
        "This file keeps the chapters that an earlier release gave it. A --chapter-pattern "
        "divides it anew, and its translated paragraphs are not paid for again."
    ]
    return replace(
        plan, chapters=chapters, following=following, identities=(), numbers=(), remarks=remarks
    )


def _reads_alike(session: Session, book: Book, plan: Plan, run: Run) -> bool:
    reading, rules = plan.file.reading, Recipe.model_validate(run.recipe).knobs.leave_out
    return (
        run.reading.get("version", READER_VERSION) < READER_VERSION
        and run.reading.get("encoding") == reading.encoding
        and run.reading.get("pattern") == reading.pattern
        and (plan.recipe.knobs.leave_out, plan.kept_lines) == (rules, book.kept_lines)
        and find_edition(session, book, plan.file.data) == run.edition_id
    )


def _goes_on(session: Session, book: Book, plan: Plan, run: Run, own: Sequence[Listed]) -> bool:
    """Whether the file had chapters after the run's."""
    in_file = {mark for identity in plan.identities for mark in identity.prints}
    ranks = chapter_ranks(session, run.translation_id)
    later = (each for each in known_chapters(session, book) if ranks[each.key] > own[-1].rank)
    return any(2 * len(in_file.intersection(each.prints)) > len(each.prints) for each in later)
