"""Reads a book in any format, and writes its translation in any.

A format's reader or writer is imported when it is needed: together they are slow to load.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pkgutil import resolve_name

from config.errors import InputError
from config.languages import Pair
from waves.book import READER_VERSION, SourceChapter
from waves.chapters.document_outline import find_divisions
from waves.chapters.what_to_translate import Part, divide
from waves.document.buried_words import uncover
from waves.document.structure import Document, Translation
from waves.formats.common.archive import MOST_TAGS, Archive, pack
from waves.formats.common.conversion import Book, convert
from waves.formats.common.encodings import GIVE_ENCODING, decode
from waves.formats.common.extensions import (
    CHAPTER_FILES,
    Format,
    book_format,
    format_of,
    is_chapter_file,
    names_subtitles,
    stem,
)
from waves.formats.common.match_translation import PARTIAL, is_partial, lacking, place
from waves.formats.common.xml import parse
from waves.formats.folder.order import natural_order
from waves.formats.folder.reader import combine
from waves.formats.folder.short_files import guess_short_files
from waves.formats.txt.as_document import as_document, as_read, as_stored
from waves.formats.txt.reader import read_txt
from waves.formats.txt.subtitles import is_subtitles
from waves.language.scripts import has_words
from waves.layout import Block

# How Word's older files begin, and its newer ones once they have a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Source:
    """A book's file, and how to read it."""

    name: str
    data: bytes
    encoding: str | None = None
    pattern: str | None = None
    version: int = READER_VERSION
    # How many characters of a text, or files of a folder, are passed over.
    start: int = 0

    @property
    def as_written(self) -> bool:
        return self.version < 2


def read_chapters(source: Source) -> list[SourceChapter]:
    return read_with_warnings(source)[0]


def read_with_warnings(source: Source) -> tuple[list[SourceChapter], Sequence[str]]:
    if format_of(source.name) is Format.TXT:
        if not source.as_written and (names_subtitles(source.name) or is_subtitles(source.data)):
            raise InputError(f"{source.name} is subtitles, whose timings Wavebook would not keep")
        return list(_text_chapters(source)), ()
    document = open_document(source)[1]
    return [part.source() for part in divide(document) if part.sent], document.warnings


@lru_cache(maxsize=1)
def _text_chapters(source: Source) -> Sequence[SourceChapter]:
    """A command reads its book to plan the run, and again to write the translation."""
    return read_txt(source.data, source.name, source.encoding, source.pattern, source.start)


def write_book(
    source: Source,
    chapters: Sequence[Sequence[Block]],
    pair: Pair,
    output: str,
    bilingual: bool = False,
    notices: Sequence[str] = (),
    left_out: Collection[str] | None = (),
) -> bytes:
    """The book with the text of `chapters`, in the format that the name `output` ends with.

    `left_out` is None for a run of the release that kept no list. It left out lines of plain text
    only, and those are the ones that its chapters lack.
    """
    kind, document = open_document(source)
    document = as_divided(source, kind, document, chapters)
    parts = divided(kind, document)
    translation = Translation(pair, list(notices))
    if left_out is None:
        left_out = lacking(parts, chapters) if kind in (Format.TXT, Format.ZIP) else ()
    place(parts, chapters, translation, bilingual, left_out)
    name = stem(source.name)
    if book_format(output) is kind and document.rewrite:
        translation.notices += [PARTIAL] * is_partial(parts, translation)
        return _zipped(document.rewrite(translation), name, output)
    return write_new(convert(document, parts, translation, name), name, output)


def write_new(book: Book, name: str, output: str) -> bytes:
    kind = book_format(output).name.lower()
    write: Callable[[Book], bytes] = resolve_name(f"waves.formats.{kind}.writer:write_{kind}")
    return _zipped(write(book), name, output)


def _zipped(data: bytes, name: str, output: str) -> bytes:
    return pack([(f"{name}.fb2", data)]) if format_of(output) is Format.ZIP else data


def as_divided(
    source: Source, kind: Format, document: Document, chapters: Sequence[Sequence[Block]]
) -> Document:
    """Plain text that the first reader divided keeps the chapters that it was given."""
    return as_stored(document, chapters) if kind is Format.TXT and source.as_written else document


def divided(kind: Format, document: Document) -> list[Part]:
    return as_read(document) if kind is Format.TXT else divide(document)


def open_document(source: Source) -> tuple[Format, Document]:
    kind, document = read_document(source)
    if kind is not Format.TXT and not source.as_written:
        document.warnings = [*document.warnings, *uncover(document.passages)]
    if not any(has_words(passage.encoded.text) for passage in document.passages):
        raise InputError(f"{source.name} has no text in it")
    if not document.divisions or (source.pattern and kind is not Format.TXT):
        document.divisions = find_divisions(document, source.pattern)
    return kind, document


def read_document(source: Source, within: Archive | None = None) -> tuple[Format, Document]:
    name, data, kind = source.name, source.data, format_of(source.name)
    if kind is Format.TXT:
        return kind, as_document(read_chapters(source))
    if data.startswith(_COMPOUND_FILE):
        raise InputError(f"{name} has a password or DRM, or is an old .doc: save it as plain DOCX")
    if kind is Format.DOCX:
        from waves.formats.docx.reader import read_docx

        return kind, read_docx(Archive(data, name, within))
    if kind is Format.EPUB:
        from waves.formats.epub.reader import read_epub

        return kind, read_epub(Archive(data, name), source.as_written)
    if kind is Format.ZIP or (data.startswith(b"PK\x03\x04") and not within):
        return _read_archive(Archive(data, name), source)
    if data.count(b"<") > MOST_TAGS:
        raise InputError(f"{name} is over the limit of {MOST_TAGS:,} tags")
    if kind is Format.FB2:
        from waves.formats.fb2.reader import read_fb2

        return kind, read_fb2(data, name, source.encoding)
    if kind is Format.HTML:
        from waves.formats.epub.hidden import hidden_elements, linked_ids
        from waves.formats.epub.xhtml import XhtmlPage

        text = decode(data, name, source.encoding, GIVE_ENCODING)
        root = parse(text.encode(), name, "utf-8", html=True)
        hidden = (
            () if source.as_written else hidden_elements(root, lambda url: "", linked_ids([root]))
        )
        return kind, Document(XhtmlPage(root, "", str, {}, hidden).passages)
    from waves.formats.markdown.reader import read_markdown

    return kind, read_markdown(data, name, source.encoding)


def _read_archive(archive: Archive, source: Source) -> tuple[Format, Document]:
    from waves.formats.epub.package import CONTAINER
    from waves.formats.epub.reader import read_epub

    if CONTAINER in archive:
        return Format.EPUB, read_epub(archive, source.as_written)
    names = natural_order(filter(is_chapter_file, archive))
    books = [name for name in names if format_of(name) is Format.FB2]
    if len(books) == 1 and (len(names) == 1 or ".fb2" in source.name.lower()):
        return read_document(Source(books[0], archive.text(books[0]), source.encoding), archive)
    contents = {name: archive.text(name) for name in names[source.start :]}
    encodings = {} if source.encoding else guess_short_files(contents)
    files = []
    for name, data in contents.items():
        if not data.strip(b" \t\r\n\xef\xbb\xbf"):
            continue
        encoding = encodings.get(name, source.encoding)
        _, document = read_document(Source(name, data, encoding, version=source.version), archive)
        if any(passage.words for passage in document.passages):
            document.divisions = document.divisions or find_divisions(document, None)
            files.append((name, document))
    if not files:
        raise InputError(f"{source.name} has no chapters in it, which are {CHAPTER_FILES}")
    archive.verify()
    return Format.ZIP, combine(files, lambda name, file: archive.get(archive.find(name, file)))
