"""What is left out of a file, given what its stored book has dropped, kept and translated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from config.errors import InputError
from waves.book import SourceChapter, paragraphs
from waves.chapters.site_lines import shown, site_lines, without
from waves.chapters.site_wording import form
from workers.store.books import cut_versions, largest_editions
from workers.store.chapters import load_cut
from workers.store.db import Session
from workers.store.tables import Book, Translation

# A serial may have hundreds of files, each of them the whole book so far.
_MOST_FILES_JUDGED = 3


class LeftOut:
    """Judges one file. `keep` is the texts of --keep-line."""

    def __init__(
        self,
        session: Session,
        book: Book | None,
        chapters: Sequence[SourceChapter],
        keep: Sequence[str],
    ) -> None:
        self._session, self._chapters = session, chapters
        before = _dropped_before(session, book) if book else []
        self._found = site_lines(chapters, before)
        remembered = book.kept_lines if book else []
        # What the book is to remember.
        self.dropped = _one_of_each([*before, *_texts(chapters, self._found)])
        self.kept = list(dict.fromkeys([*remembered, *map(shown, keep)]))
        for words in self.kept[len(remembered) :]:
            lines = (shown(text) for chapter in chapters for text in chapter.paragraphs)
            if not (words and any(words in line for line in lines)):
                raise InputError(f"--keep-line {words!r}: no line under a heading has that text")
        # With none put back, so that putting one back changes no chapter's identity.
        self.stories = list(map(without, chapters, self._found))

    def chapter(self, index: int, translation: Translation | None, key: str) -> SourceChapter:
        """As it is translated. A line that its stored version has is never taken from it."""
        chapter = self._chapters[index]
        found = {
            n
            for n in self._found[index]
            if not any(words in shown(chapter.paragraphs[n]) for words in self.kept)
        }
        versions = cut_versions(self._session, translation.id, key) if translation and found else []
        if versions:
            segments = load_cut(self._session, versions[0][0]).segments
            stored = Counter(map(_key, paragraphs(((s, s.text) for s in segments), "")))
            stored.subtract(map(_key, [chapter.heading or "", *without(chapter, found).paragraphs]))
            for n in sorted(found):
                if stored[line := _key(chapter.paragraphs[n])] > 0:
                    stored[line] -= 1
                    found.remove(n)
        return without(chapter, found)


def _dropped_before(session: Session, book: Book) -> list[str]:
    """A book from a release that kept no list has its largest files judged again, once."""
    if book.site_lines is not None:
        return book.site_lines
    from waves.formats.any_format import Source, read_chapters

    lines: list[str] = []
    for edition, run in largest_editions(session, book, _MOST_FILES_JUDGED):
        # A file that can no longer be read is no reason to refuse another.
        with suppress(InputError):
            chapters = read_chapters(Source(edition.file_name, edition.data, **run.reading))
            lines += _texts(chapters, site_lines(chapters))
    return _one_of_each(lines)


def _texts(chapters: Sequence[SourceChapter], found: Sequence[set[int]]) -> Iterable[str]:
    for chapter, indexes in zip(chapters, found, strict=True):
        yield from (shown(chapter.paragraphs[index]) for index in sorted(indexes))


def _one_of_each(lines: Iterable[str]) -> list[str]:
    return list({form(line): line for line in lines}.values())


def _key(paragraph: str) -> str:
    return shown(paragraph).replace(" ", "")
