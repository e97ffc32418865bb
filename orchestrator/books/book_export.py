"""Writes a book or some of its chapters, whichever runs and files made them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from config.errors import InputError
from orchestrator.books.chapter_files import file_stems
from orchestrator.books.chapter_text import chapter_blocks
from orchestrator.books.export import Exported, Rendered, Tally, note_export
from orchestrator.books.numbers import select
from orchestrator.books.shelf import OpenBook
from orchestrator.files.output import check_folder, check_output, write_output
from waves.chapters.what_to_translate import Part
from waves.formats.any_format import Source, write_book, write_new
from waves.formats.common.archive import Archive
from waves.formats.common.extensions import (
    Format,
    book_format,
    check_written,
    format_of,
    usual_output,
)
from waves.formats.merging import Blocks, Merger, Translated
from workers.store.book_contents import Listed, awaiting, contents
from workers.store.chapters import load_cut
from workers.store.contents import entry_at
from workers.store.db import Session, Store
from workers.store.editions import edition_cuts, edition_file, edition_name

CHAPTER_FORMATS = (Format.TXT, Format.DOCX, Format.MARKDOWN, Format.HTML)
# The formats whose files can be written again with other text, and that have contents.
_RICH = (Format.EPUB, Format.FB2, Format.DOCX, Format.MARKDOWN)


def export_book(store: Store, book: OpenBook, path: Path, numbers: str | None) -> Exported:
    path = check_output(path)
    return _written(store, path, render_book(store, book, path.name, numbers))


def export_chapters(
    store: Store, book: OpenBook, folder: Path, numbers: str | None, kind: Format
) -> list[Exported]:
    files = render_chapters(store, book, numbers, kind)
    folder = check_folder(folder)
    return [_written(store, check_output(folder / name), file) for name, file in files.items()]


def _written(store: Store, path: Path, file: Rendered) -> Exported:
    return Exported(path, file.whole, write_output(store, path, file.data, file.contents))


def render_book(store: Store, book: OpenBook, name: str, numbers: str | None = None) -> Rendered:
    """The chapters with these numbers, or all, in the format that a file of this name has."""
    check_written(name)
    with store.reading() as session:
        chosen = select(contents(session, book.translation.id), numbers)
        assembly = _Assembly(session, book, chosen, entire=numbers is None)
        file = assembly.rewritten(name) or assembly.merged(chosen, name)
    note_export(store, book.run, name)
    return file


def render_chapters(
    store: Store, book: OpenBook, numbers: str | None, kind: Format
) -> dict[str, Rendered]:
    """A file for each of the chapters, by its name."""
    if kind not in CHAPTER_FORMATS:
        raise InputError("a file for each chapter is txt, docx, md or html: choose with --format")
    with store.reading() as session:
        listed = contents(session, book.translation.id)
        chosen = select(listed, numbers)
        assembly = _Assembly(session, book, chosen, entire=numbers is None)
        stems = dict(zip((each.key for each in listed), file_stems(listed), strict=True))
        ending = f".{book.recipe.target}{'.rehearsal' * book.recipe.rehearsal}{kind}"
        files = [(stems[each.key] + ending, assembly.alone(each, kind)) for each in chosen]
    note_export(store, book.run, f"chapter{kind}")
    return {name: file for name, file in files if file}


def ready_to_post(store: Store, book: OpenBook, chapter: Listed) -> dict[Format, str]:
    """One chapter as bare HTML, as Markdown and as plain text."""
    with store.reading() as session:
        assembly = _Assembly(session, book, [chapter], entire=False)
        files = {k: assembly.alone(chapter, k) for k in (Format.HTML, Format.MARKDOWN, Format.TXT)}
    return {kind: file.data.decode() if file else "" for kind, file in files.items()}


class _Assembly:
    """Reads only the chosen chapters, and of the files only those that hold their markup."""

    def __init__(
        self, session: Session, book: OpenBook, chosen: Sequence[Listed], entire: bool
    ) -> None:
        self._session, self._book, self._chosen = session, book, chosen
        self._texts = {each.key: self._translated(each.cut_id) for each in chosen}
        files = defaultdict(list)
        for each in chosen:
            files[each.edition_id, *sorted(each.reading.items())].append(each)
        self._files = list(files.values())
        self._one_file = entire and len(files) == 1
        self._merger = Merger(book.recipe.pair, book.bilingual)

    def rewritten(self, name: str) -> Rendered | None:
        """The source file with other text, if it holds the whole book and has that format."""
        if not self._one_file or (kind := book_format(name)) not in _RICH:
            return None
        if book_format(edition_name(self._session, self._chosen[0].edition_id)) is not kind:
            return None
        entries = (entry_at(self._session, each.run_id, each.position) for each in self._chosen)
        left_out = {line for entry in entries if entry for line in entry.left_out or ()}
        source, tally = self._source(self._chosen[0]), self._tally(self._chosen)
        chapters, pair = [each.blocks for each in self._texts.values()], self._book.recipe.pair
        both = self._book.bilingual
        return tally.of(write_book(source, chapters, pair, name, both, tally.notices, left_out))

    def merged(self, chapters: Sequence[Listed], name: str) -> Rendered:
        tally, title = self._tally(chapters), self._book.book.name
        parts = [self._parts[each.key] for each in chapters]
        volumes = [each.volume for each in chapters] if book_format(name) in _RICH else []
        book = self._merger.book(parts, title, tally.notices, volumes)
        return tally.of(write_new(book, title, name))

    def alone(self, chapter: Listed, kind: Format) -> Rendered | None:
        """With nothing of the book around it. None if it has only notes or labels in it."""
        tally = self._tally([chapter])
        book = self._merger.book([self._parts[chapter.key]], "", tally.notices)
        book.title = ""
        return tally.of(write_new(book, "", f"chapter{kind}")) if book.sections else None

    @cached_property
    def _parts(self) -> dict[str, Part]:
        parts: dict[str, Part] = {}
        for chapters in self._files:
            keys = [each.key for each in chapters]
            texts = [self._texts[key] for key in keys]
            if source := self._with_markup(chapters[0]):
                made = self._merger.from_file(source, texts, self._others(chapters))
            else:
                made = [self._merger.from_text(text) for text in texts]
            parts.update(zip(keys, made, strict=True))
        return parts

    def _with_markup(self, chapter: Listed) -> Source | None:
        """Plain text has none, so its file is read only if all of it is wanted anyway: the first
        release stored no blank lines with the chapters."""
        if self._one_file:
            return self._source(chapter)
        if format_of(name := edition_name(self._session, chapter.edition_id)) is Format.TXT:
            return None
        source = self._source(chapter)
        members = Archive(source.data, name) if format_of(name) is Format.ZIP else ()
        return None if members and usual_output(name, members) == Format.TXT else source

    def _others(self, chapters: Sequence[Listed]) -> Iterator[list[Blocks]]:
        """The rest of their file, where their notes may be: first its front and back matter."""
        own = {each.cut_id for each in chapters}
        for paratext in (True, False):
            cuts = edition_cuts(self._session, self._book.run, chapters[0].edition_id, paratext)
            yield [self._translated(cut).blocks for cut in cuts if cut not in own]

    def _source(self, chapter: Listed) -> Source:
        return Source(*edition_file(self._session, chapter.edition_id), **chapter.reading)

    def _translated(self, cut_id: int) -> Translated:
        chapter = load_cut(self._session, cut_id)
        return Translated(chapter, chapter_blocks(self._session, self._book.run, chapter))

    def _tally(self, chapters: Sequence[Listed]) -> Tally:
        laid = {each.key: self._texts[each.key].blocks for each in chapters}
        finished = all(c.done or (c.run_id, c.position) in self._awaiting for c in chapters)
        return Tally(self._book.run, laid, finished)

    @cached_property
    def _awaiting(self) -> set[tuple[str, int]]:
        return awaiting(self._session, self._book.translation.id)
