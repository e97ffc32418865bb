"""Reasons to doubt that a file is new source for a book. Only a sample of the book is read."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from config.languages import Language, Pair, language
from config.plurals import count
from orchestrator.planning.options import Options
from waves.book import SourceChapter
from waves.chapters.following import fit_by_number
from waves.chapters.numbering import Numbering
from waves.chunking.chapter_identity import Identity
from waves.language.other_language import lacks_script, likely_language
from waves.language.shared_names import is_about, recurring_names, share_names
from workers.store.book_contents import slots
from workers.store.books import translations
from workers.store.db import Session
from workers.store.runs import last_run
from workers.store.samples import latest_text
from workers.store.tables import Book
from workers.store.terms import load_terms

_MARK = re.compile(r"\[(?:UNTRANSLATED|REHEARSAL|UNFINISHED|PARTIAL|GAPS): ")
# Of a known chapter's length. Less than this is a correction, which may be in any language.
_REWRITTEN = 0.2
# Of a long file, the opening chapters are the likeliest to have the book's cast.
_MOST_COMPARED = 8


@dataclass(frozen=True)
class Arrival:
    """What a chapter of the file has that the book lacks."""

    title: str
    paragraphs: Sequence[str]
    numbering: Numbering
    paratext: bool
    is_new: bool


def arrivals(
    chapters: Sequence[tuple[SourceChapter, Identity, Numbering]], known: Sequence[Identity]
) -> list[Arrival]:
    stored, found = {each.key: each.prints for each in known}, []
    for chapter, identity, numbering in chapters:
        old = set(stored.get(identity.key, ()))
        marked = zip(chapter.paragraphs, identity.prints, strict=True)
        texts = [text for text, mark in marked if mark not in old]
        if sum(map(len, texts)) > _REWRITTEN * sum(map(len, chapter.paragraphs)):
            is_new = identity.key not in stored
            found.append(Arrival(chapter.title, texts, numbering, chapter.paratext, is_new))
    return found


class Guard:
    def __init__(self, session: Session, book: Book | None, options: Options, pair: Pair) -> None:
        self._session, self._book, self._name = session, book, str(options.book)
        # What is worth a word, though not a question.
        self.remarks: list[str] = []
        self._translations = translations(session, book) if book else []
        self._targets = {pair.target, *(language(each.language) for each in self._translations)}
        # For a new translation, `pair` has only what the file itself seems to be in.
        run = last_run(session, self._translations[-1].id) if self._translations else None
        self._source = language(run.recipe["source"]) if run and not options.source else pair.source

    def doubt(
        self, file: str, arrived: Sequence[Arrival], written: bool, related: bool
    ) -> str | None:
        """`written`: Wavebook wrote these very bytes. `related`: they have some of the book."""
        texts = (text for each in arrived for text in (each.title, *each.paragraphs))
        if arrived and (written or any(map(_MARK.search, texts))):
            return f"{file} is Wavebook's own output. {self._to_import}"
        # One file is one novel, but anything may have been put into a folder.
        vouched = related and not file.endswith(".zip")
        return self._wrong_language(file, arrived) or (
            None if vouched else self._other_novel(file, arrived)
        )

    def _wrong_language(self, file: str, arrived: Sequence[Arrival]) -> str | None:
        story = [each for each in arrived if not each.paratext]
        strange = [each for each in story if self._is_strange(each.paragraphs)]
        if not strange:
            return None
        first, what = strange[0], file
        if len(strange) < len(story):
            more = f", with {count(len(strange) - 1, 'more chapter')}," * (len(strange) > 1)
            what = f"“{first.title or first.paragraphs[0][:40]}” in {file}{more}"
        if any(self._is_in(first.paragraphs, target) for target in self._targets):
            return (
                f"{what} is not in {self._source.name}: it looks like a translation, such as "
                f"Wavebook's own output. {self._to_import}"
            )
        if self._book is None and 2 * len(strange) <= len(story):
            # A book may come with a preface or a licence in any language.
            return None
        found = likely_language(first.paragraphs)
        other = f" but seems to be in {found.name}" if found else ""
        return f"{what} is not in {self._source.name}{other}."

    def _other_novel(self, file: str, arrived: Sequence[Arrival]) -> str | None:
        new = [each for each in arrived if each.is_new and not each.paratext]
        if not (self._book and new):
            return None
        texts = (text for each in new[:_MOST_COMPARED] for text in each.paragraphs)
        names = recurring_names(texts, self._source)
        if share_names(names, recurring_names(self._sample, self._source)) is not False:
            return None
        # Someone may come back after hundreds of chapters.
        for translation in self._translations:
            cast = load_terms(self._session, translation.id, kind="person")
            if is_about(names, (term.source for term in cast)):
                return None
        if fit_by_number(slots(self._session, self._book.id), [each.numbering for each in new]):
            self.remarks.append(f"{file} shares hardly a name with the book, but its number fits.")
            return None
        return (
            f"{file} looks like another novel: it shares hardly a name with {self._name!r}, and "
            "its chapters' numbers do not follow that book's. Another book needs its own name."
        )

    @property
    def _to_import(self) -> str:
        return (
            f"`wavebook book import {shlex.quote(self._name)} FILE` stores its corrections, or "
            "with --source takes over an earlier translation."
        )

    @cached_property
    def _sample(self) -> list[str]:
        return latest_text(self._session, self._book.id) if self._book else []

    @cached_property
    def _seeming(self) -> Language | None:
        """What the identifier takes the book itself for, rightly or not."""
        return likely_language(self._sample)

    def _is_strange(self, paragraphs: Sequence[str]) -> bool:
        if lacks_script(paragraphs, self._source):
            return True
        found = likely_language(paragraphs) if self._book else None
        return found is not None and found.code != self._source.code and found != self._seeming

    def _is_in(self, paragraphs: Sequence[str], target: Language) -> bool:
        found = likely_language(paragraphs)
        return found.code == target.code if found else not lacks_script(paragraphs, target)
