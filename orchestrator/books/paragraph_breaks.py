"""Joining a paragraph with the next, splitting one, and taking either back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books.chapter_text import chapter_blocks
from orchestrator.books.corrections import Changed, Correction, version
from waves.book import Kind, digest
from waves.edited_copy.lines import letters
from waves.edited_copy.versions import Unit, units
from waves.language.marks import MARK, plain
from waves.language.sentences import sentences
from workers.store.chapters import current, load_cut, revisions
from workers.store.db import Session
from workers.store.redos import WITHDRAWN, take_back
from workers.store.replacements import histories
from workers.store.tables import PERSON, Revision, Run


@dataclass(frozen=True)
class Breaks:
    """A segment as the book shows it, with any that it is joined to."""

    # The sentences of each paragraph, with the offset of each in it.
    paragraphs: Sequence[Sequence[tuple[int, str]]]
    # The paragraph that the last of them can be joined with.
    below: str | None
    undoable: bool

    @property
    def version(self) -> str:
        return digest(repr(self))


def around(session: Session, run: Run, cut_id: int, index: int) -> Breaks:
    own, *rest = _from(session, run, cut_id, index)
    language = Recipe.model_validate(run.recipe).pair.target
    found = [sentences(text, language) for text in own.block.target]
    paragraphs = [[*zip(accumulate(map(len, s), initial=0), s, strict=False)] for s in found]
    below = _below(own, rest)
    undoable = bool(_last_change(session, run, own))
    return Breaks(paragraphs, below.block.target[0] if below else None, undoable)


def join(
    session: Session, run: Run, cut_id: int, index: int, paragraph: int = -1
) -> list[Correction]:
    """One of the paragraphs `around` it with the next. By default the last of them."""
    own, *rest = _from(session, run, cut_id, index)
    texts, taken = list(own.block.target), [own]
    at = _checked(paragraph, texts)
    if at + 1 == len(texts):
        if (below := _below(own, rest)) is None:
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
    """One of the paragraphs `around` it, before the character at `offset`."""
    own = _from(session, run, cut_id, index)[0]
    texts = list(own.block.target)
    text = texts[at := _checked(paragraph, texts)]
    halves = [text[:offset], text[offset:]]
    in_a_mark = any(mark.start() < offset < mark.end() for mark in MARK.finditer(text))
    if in_a_mark or not all(plain(half).strip() for half in halves):
        raise InputError("a paragraph can be split only between its words")
    texts[at : at + 1] = halves
    return _corrections(session, run, cut_id, [own], texts)


def undo(session: Session, run: Run, cut_id: int, index: int) -> Changed:
    """Of the last join or split. The text is again whose it was, and laid out as it was."""
    own = _from(session, run, cut_id, index)[0]
    if not (made := _last_change(session, run, own)):
        raise InputError("there is no join or split to undo here")
    for *_, before, last in made:
        take_back(session, last, before)
    return {cut_id: [own.chapter.positions[history[-1].segment_key] for history in made]}


def _last_change(session: Session, run: Run, own: Unit) -> list[list[Revision]]:
    """The histories of the segments that a person changed last, if that only moved breaks."""
    found = {
        key: [revision for revision in history if revision.author != WITHDRAWN]
        for key, history in histories(session, run, own.chapter.key).items()
    }
    segments = own.chapter.segments
    # The emptied segments below belong to it, also those of another kind.
    after = (s.key for s in segments[segments.index(own.segments[-1]) + 1 :])
    emptied = takewhile(lambda key: key in found and not found[key][-1].text, after)
    every = (found.get(key, []) for key in (*(s.key for s in own.segments), *emptied))
    theirs = [history for history in every if len(history) > 1 and history[-1].author == PERSON]
    time = max((history[-1].created_at for history in theirs), default=None)
    made = [history for history in theirs if history[-1].created_at == time]
    before, now = (letters(plain(" ".join(h[at].text for h in made))) for at in (-2, -1))
    return made if before == now and all(history[-1].verbatim for history in made) else []


def _below(own: Unit, rest: Sequence[Unit]) -> Unit | None:
    below = next((unit for unit in rest if unit.block.target), None)
    if below is None or {own.block.kind, below.block.kind} & {Kind.HEADING, Kind.BREAK}:
        return None
    return below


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
