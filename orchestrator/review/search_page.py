"""Finds words in a book's source and translation, whatever their capitals, and with е for ё."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import regex
from flask import Blueprint, render_template, request
from sqlalchemy import ColumnElement
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, exists, select

from orchestrator.review.highlights import Excerpt, excerpts
from orchestrator.review.page_context import Subject, context, number, subject_of
from waves.language.folding import unfolded
from workers.store.chapters import current, load_cut, revisions
from workers.store.tables import Cut, Revision, RunChapter, Segment

pages = Blueprint("search", __name__)

_HITS_A_PAGE = 30
_LONGEST_PHRASE = 200


class Phrase:
    def __init__(self, text: str) -> None:
        self.text = " ".join(text.replace("\0", " ").split())[:_LONGEST_PHRASE]
        self.pattern = regex.compile(
            "".join(_letter(c) or (r"\s" if c == " " else regex.escape(c)) for c in self.text)
        )

    def may_be_in(self, session: Session, column: Mapped[str]) -> ColumnElement[bool]:
        """SQLite's LIKE ignores the case of ASCII only, so each letter lists its own forms."""
        sqlite = session.get_bind().dialect.name == "sqlite"
        pattern = "".join(_letter(c) or ("?" if sqlite else ".") for c in self.text)
        return column.bool_op("GLOB")(f"*{pattern}*") if sqlite else column.regexp_match(pattern)


def _letter(character: str) -> str | None:
    """As GLOB and regular expressions both read it."""
    if not character.isalnum():
        return None
    forms = unfolded(character)
    return f"[{''.join(forms)}]" if len(forms) > 1 else character


@dataclass(frozen=True)
class Hit:
    entry: RunChapter
    index: int
    source: Excerpt
    target: Excerpt


@pages.get("/runs/<run_id>/search")
def search(run_id: str) -> str:
    phrase = Phrase(request.args.get("q", ""))
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        start = number("position"), number("index")
        found = _hits(session, subject, phrase, start) if phrase.text else ()
        hits = list(islice(found, _HITS_A_PAGE + 1))
        return render_template(
            "search.html", subject=subject, q=phrase.text, hits=hits, size=_HITS_A_PAGE
        )


def _hits(
    session: Session, subject: Subject, phrase: Phrase, start: tuple[int, int]
) -> Iterator[Hit]:
    """The database names the next chapter that may have one, so the rest is never read."""
    in_source = exists().where(
        col(Segment.book_id) == subject.translation.book_id,
        col(Segment.chapter_key) == Cut.chapter_key,
        phrase.may_be_in(session, col(Segment.text)),
    )
    in_any_revision = exists().where(
        col(Revision.translation_id) == subject.translation.id,
        col(Revision.chapter_key) == Cut.chapter_key,
        phrase.may_be_in(session, col(Revision.text)),
    )
    query = select(RunChapter).join(Cut).where(RunChapter.run_id == subject.run.id)
    query = query.where(in_source | in_any_revision).order_by(col(RunChapter.position)).limit(1)
    position = start[0]
    while entry := session.exec(query.where(RunChapter.position >= position)).first():
        chapter = load_cut(session, entry.cut_id)
        texts = current(revisions(session, subject.run, chapter.key))
        for index, segment in enumerate(chapter.segments):
            sides = segment.text, texts.get(segment.key, "")
            source, target = excerpts(*sides, phrase.pattern, phrase.pattern)
            if (source.found or target.found) and (entry.position, index) >= start:
                yield Hit(entry, index, source, target)
        position = entry.position + 1
