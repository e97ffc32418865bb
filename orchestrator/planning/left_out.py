"""What is left out of a file, given what its stored book has dropped, kept and translated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate

from config.errors import InputError
from config.recipe import Recipe
from waves.book import SourceChapter, paragraphs
from waves.chapters.paratext import names_notice
from waves.chapters.site_lines import shown, site_lines, without
from waves.chapters.site_wording import form
from waves.chapters.user_rules import emptied, is_unwanted, unwanted_lines
from workers.store.books import cut_versions
from workers.store.chapters import corrected_keys, load_cut
from workers.store.db import Session
from workers.store.editions import edition_file, largest_editions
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
            lines = [shown(text) for chapter in chapters for text in chapter.paragraphs]
            lines += (shown(c.heading or "") for c in chapters if names_notice(c.title))
            if not (words and any(words in line for line in lines)):
                raise InputError(f"--keep-line {words!r}: no line under a heading has that text")
        # With none put back, so that putting one back changes no chapter's identity.
        self.stories = list(map(without, chapters, self._found))

    def chapter(
        self, index: int, translation: Translation | None, key: str, recipe: Recipe
    ) -> SourceChapter:
        """As it is translated. Of the lines that its stored version has, only the user's own rules
        take any, and never one that a person has translated."""
        chapter, rules = self._chapters[index], recipe.knobs.leave_out
        sites = self._found[index]
        own = [n for n in range(len(chapter.paragraphs)) if n not in sites]
        ruled = unwanted_lines(chapter, rules, recipe.pair.source)
        # A site's lines may stand between a note and the chapter's edge.
        ruled |= {own[n] for n in unwanted_lines(self.stories[index], rules, recipe.pair.source)}
        whole = is_unwanted(chapter, rules) and not any(map(self._is_kept, _lines(chapter)))
        found = {n for n in sites | ruled if not self._is_kept(chapter.paragraphs[n])}
        stored, written = self._stored(translation, key) if found or whole else ([], set())
        if whole and not written:
            return emptied(chapter)
        spare = Counter(stored)
        spare.subtract(map(_key, _lines(without(chapter, found))))
        for n in sorted(found):
            line = _key(chapter.paragraphs[n])
            if spare[line] > 0 and (n not in ruled or line in written):
                spare[line] -= 1
                found.remove(n)
        return without(chapter, found)

    def _is_kept(self, line: str) -> bool:
        return any(words in shown(line) for words in self.kept)

    def _stored(self, translation: Translation | None, key: str) -> tuple[list[str], set[str]]:
        """The lines of the chapter's last version, and those that a person has translated."""
        versions = cut_versions(self._session, translation.id, key) if translation else []
        if not (translation and versions):
            return [], set()
        segments = load_cut(self._session, versions[0][0]).segments
        lines = list(map(_key, paragraphs(((s, s.text) for s in segments), "")))
        corrected = corrected_keys(self._session, translation.id, [s.key for s in segments])
        numbers = accumulate(not segment.continues for segment in segments)
        pairs = zip(segments, numbers, strict=True)
        return lines, {lines[number - 1] for s, number in pairs if s.key in corrected}


def _lines(chapter: SourceChapter) -> list[str]:
    return [chapter.heading or "", *chapter.paragraphs]


def _dropped_before(session: Session, book: Book) -> list[str]:
    """A book from a release that kept no list has its largest files judged again, once."""
    if book.site_lines is not None:
        return book.site_lines
    from waves.formats.any_format import Source, read_chapters

    lines: list[str] = []
    for run in largest_editions(session, book, _MOST_FILES_JUDGED):
        # A file that can no longer be read is no reason to refuse another.
        with suppress(InputError):
            chapters = read_chapters(Source(*edition_file(session, run.edition_id), **run.reading))
            lines += _texts(chapters, site_lines(chapters))
    return _one_of_each(lines)


def _texts(chapters: Sequence[SourceChapter], found: Sequence[set[int]]) -> Iterable[str]:
    for chapter, indexes in zip(chapters, found, strict=True):
        yield from (shown(chapter.paragraphs[index]) for index in sorted(indexes))


def _one_of_each(lines: Iterable[str]) -> list[str]:
    return list({form(line): line for line in lines}.values())


def _key(paragraph: str) -> str:
    return shown(paragraph).replace(" ", "")
