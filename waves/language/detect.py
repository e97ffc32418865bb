"""Tells the language of a book."""

from collections.abc import Sequence

import py3langid

from config.errors import InputError
from config.languages import Language, language
from waves.book import SourceChapter
from waves.language.marks import plain

_SAMPLES = 60
_SAMPLE_LENGTH = 200
# The identifier knows varieties of Chinese, and takes old or colloquial prose for them.
_CHINESE = {"lzh", "wuu", "yue"}


def detect_language(chapters: Sequence[SourceChapter]) -> Language:
    """Judged from paragraphs spread over the story, so that an English licence does not decide."""
    story = [chapter for chapter in chapters if not chapter.paratext] or chapters
    texts = [text for chapter in story for text in chapter.paragraphs]
    texts = texts or [chapter.title for chapter in chapters]
    spread = texts[:: max(len(texts) // _SAMPLES, 1)]
    code, _ = py3langid.classify(" ".join(plain(text[:_SAMPLE_LENGTH]) for text in spread))
    try:
        return language("zh" if code in _CHINESE else code)
    except InputError:
        raise InputError("cannot tell the book's language: give --from") from None
