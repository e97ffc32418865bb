"""Finds words in a book's source and translation, whatever their capitals, and with е for ё."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import regex
from flask import Blueprint, render_template, request

from orchestrator.review.highlights import Excerpt, excerpts
from orchestrator.review.page_context import Subject, context, number, subject_of
from waves.language.folding import unfolded
from workers.store.chapters import current, load_cut, revisions
from workers.store.db import Session
from workers.store.search import next_chapter_with
from workers.store.tables import RunChapter

pages = Blueprint("search", __name__)

_HITS_A_PAGE = 30
_LONGEST_PHRASE = 200


class Phrase:
    def __init__(self, text: str) -> None:
        self.text = " ".join(text.replace("\0", " ").split())[:_LONGEST_PHRASE]
        self.letters = [_letter(character) for character in self.text]
        self.pattern = regex.compile(
            "".join(_letter(c) or (r"\s" if c == " " else regex.escape(c)) for c in self.text)
        )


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
    translation, position = subject.translation, start[0]
    while entry := next_chapter_with(
        session, translation, subject.run.id, phrase.letters, position
    ):
        chapter = load_cut(session, entry.cut_id)
        texts = current(revisions(session, subject.run, chapter.key))
        for index, segment in enumerate(chapter.segments):
            sides = segment.text, texts.get(segment.key, "")
            source, target = excerpts(*sides, phrase.pattern, phrase.pattern)
            if (source.found or target.found) and (entry.position, index) >= start:
                yield Hit(entry, index, source, target)
        position = entry.position + 1
