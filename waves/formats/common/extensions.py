"""What a file's name says about its format."""

import posixpath
from collections.abc import Iterable, Sequence
from enum import StrEnum

from config.errors import InputError


class Format(StrEnum):
    """Each by its usual extension."""

    TXT = ".txt"
    MARKDOWN = ".md"
    EPUB = ".epub"
    FB2 = ".fb2"
    DOCX = ".docx"
    HTML = ".html"
    # Chapter files, or one FB2.
    ZIP = ".zip"


_OTHER_SPELLINGS = {".markdown": Format.MARKDOWN, ".htm": Format.HTML, ".xhtml": Format.HTML}
_FORMATS = {format.value: format for format in Format} | _OTHER_SPELLINGS | {".fbz": Format.ZIP}
PDF = ".pdf"
# These are stored as HTML or EPUB.
_CONVERTED = {PDF, ".mobi", ".azw", ".azw3"}
_SUBTITLES = {".ass", ".dfxp", ".lrc", ".sbv", ".smi", ".srt", ".ssa", ".sub", ".ttml", ".vtt"}
_UNSUPPORTED = _CONVERTED | {".djvu", ".doc", ".kfx", ".odt", ".rar", ".rtf", ".7z"}
# No program would open text under these. Under any ending that is not known here, one would.
_FOREIGN = {
    f".{ending}"
    for kind in (
        "xls xlsx xlsm xlsb ods numbers csv tsv",
        "docm dot dotx pages wps ppt pptx odp tex xps",
        "json jsonl xml yaml yml tmx xlf xliff po db sqlite",
        "fb3 lit lrf prc kepub chm cbz cbr mht mhtml",
        "png jpg jpeg gif webp svg bmp tif tiff mp3 m4b wav mp4",
        "gz tgz tar bz2 xz exe",
    )
    for ending in kind.split()
}
_WRITTEN = (".epub", ".fb2", ".fb2.zip", ".docx", ".md", ".html", ".txt")
CHAPTER_FILES = "TXT, Markdown, HTML, FB2 or DOCX files"


def _extension(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def is_converted(name: str) -> bool:
    return _extension(name) in _CONVERTED


def names_subtitles(name: str) -> bool:
    return _extension(name) in _SUBTITLES


def format_of(name: str) -> Format:
    """Plain text goes by many names."""
    if _extension(name) in _UNSUPPORTED:
        raise InputError(
            f"{name}: Wavebook reads EPUB, FB2, DOCX, PDF, Markdown and TXT: convert it to one"
        )
    return _FORMATS.get(_extension(name), Format.TXT)


def is_known_format(name: str) -> bool:
    return _extension(name) in _FORMATS


def check_written(name: str) -> None:
    """For a book."""
    check_ending(name, _WRITTEN, (".fbz", ".markdown", ".htm"))


def check_ending(name: str, usual: Sequence[str], also: Iterable[str] = ()) -> None:
    """Refuses a name that promises a format other than those that can be written."""
    if names_format(name) and not name.lower().endswith((*usual, *also, ".txt")):
        advice = " or ".join(filter(None, (", ".join(usual[:-1]), usual[-1])))
        raise InputError(f"cannot write {name}: name it {advice}")


def names_format(name: str) -> bool:
    return _extension(name) in {*_FORMATS, *_UNSUPPORTED, *_SUBTITLES, *_FOREIGN}


def named_format(word: str) -> Format:
    """By one of its endings, with or without the dot."""
    if (kind := _FORMATS.get(f".{word.lower().lstrip('.')}")) is None:
        raise InputError(f"{word!r} is no format that is written, such as txt, docx, md or html")
    return kind


def book_format(name: str) -> Format:
    """That of the book itself, where it is a zipped FB2."""
    return Format.FB2 if name.lower().endswith((".fb2.zip", ".fbz")) else format_of(name)


def is_chapter_file(name: str) -> bool:
    """Refuses a file that may be a chapter and cannot be read, rather than leave it out."""
    if any(part.startswith((".", "~$", "__MACOSX")) for part in name.split("/")):
        return False
    if (
        _FORMATS.get(_extension(name)) in (Format.EPUB, Format.ZIP)
        or _extension(name) in _UNSUPPORTED
    ):
        raise InputError(f"{name} cannot be a chapter: a folder may hold {CHAPTER_FILES}")
    return _extension(name) in _FORMATS


def usual_output(name: str, members: Iterable[str] = ()) -> str:
    """The extension for a book's translation. `members` are the files in a folder or archive."""
    if name.lower().endswith((".fb2.zip", ".fbz")):
        return ".fb2.zip"
    if is_converted(name):
        return Format.EPUB.value
    kinds = {_FORMATS.get(_extension(each)) for each in members} - {None} or {format_of(name)}
    kind = kinds.pop() if len(kinds) == 1 else None
    return Format.EPUB.value if kind in (None, Format.HTML, Format.ZIP) else str(kind)


def stem(name: str) -> str:
    return posixpath.splitext(name[:-4] if name.lower().endswith(".fb2.zip") else name)[0]
