"""Joining a paragraph with the next, and splitting one. Each gives corrections to be stored."""

from collections.abc import Sequence

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books.chapter_text import chapter_blocks
from orchestrator.books.corrections import Correction, version
from waves.book import Kind
from waves.edited_copy.versions import Unit, units
from waves.language.marks import MARK, plain
from workers.store.chapters import current, load_cut, revisions
from workers.store.db import Session
from workers.store.tables import Run


def paragraphs_at(session: Session, run: Run, cut_id: int, index: int) -> Sequence[str]:
    """As the book shows the segment, with any that it is joined to. The others count in these."""
    return _from(session, run, cut_id, index)[0].block.target


def join(
    session: Session, run: Run, cut_id: int, index: int, paragraph: int = -1
) -> list[Correction]:
    """One of `paragraphs_at` with the paragraph after it. By default the last of them."""
    own, *rest = _from(session, run, cut_id, index)
    texts, taken = list(own.block.target), [own]
    at = _checked(paragraph, texts)
    if at + 1 == len(texts):
        below = next((unit for unit in rest if unit.block.target), None)
        if below is None or {own.block.kind, below.block.kind} & {Kind.HEADING, Kind.BREAK}:
            raise InputError("no paragraph follows that this one can be joined with")
        taken += rest[: rest.index(below) + 1]
        # Placeholders are numbered within a segment. Its notes and pictures follow by themselves.
        texts += map(plain, below.block.target)
    space = Recipe.model_validate(run.recipe).pair.target.space
    texts[at : at + 2] = [space.join(texts[at : at + 2])]
    return _corrections(session, run, cut_id, taken, texts)


def split(
    session: Session, run: Run, cut_id: int, index: int, offset: int, paragraph: int = 0
) -> list[Correction]:
    """One of `paragraphs_at`, before the character at `offset`."""
    own = _from(session, run, cut_id, index)[0]
    texts = list(own.block.target)
    text = texts[at := _checked(paragraph, texts)]
    halves = [text[:offset], text[offset:]]
    in_a_mark = any(mark.start() < offset < mark.end() for mark in MARK.finditer(text))
    if in_a_mark or not all(plain(half).strip() for half in halves):
        raise InputError("a paragraph can be split only between its words")
    texts[at : at + 1] = halves
    return _corrections(session, run, cut_id, [own], texts)


def _from(session: Session, run: Run, cut_id: int, index: int) -> list[Unit]:
    chapter = load_cut(session, cut_id)
    found = units(chapter, chapter_blocks(session, run, chapter))
    return found[next(n for n, u in enumerate(found) if chapter.segments[index] in u.segments) :]


def _checked(paragraph: int, texts: Sequence[str]) -> int:
    if not -len(texts) <= paragraph < len(texts):
        raise InputError("there is no such paragraph")
    return paragraph % len(texts)


def _corrections(
    session: Session, run: Run, cut_id: int, taken: Sequence[Unit], texts: Sequence[str]
) -> list[Correction]:
    if any(unit.block.gaps for unit in taken):
        raise InputError("a paragraph with no translation cannot be joined or split")
    chapter = taken[0].chapter
    stored = current(revisions(session, run, chapter.key))
    keys = [segment.key for unit in taken for segment in unit.segments]
    return [
        Correction(
            cut_id, chapter.positions[key], "" if n else "\n".join(texts), version(stored[key])
        )
        for n, key in enumerate(keys)
    ]
