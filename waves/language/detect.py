"""Tells the language of a book."""

from collections.abc import Sequence

from config.errors import InputError
from config.languages import Language, language
from waves.book import SourceChapter
from waves.language.marks import plain
from waves.language.scripts import count_letters, script_run

_SAMPLES = 60
_SAMPLE_LENGTH = 200
# The identifier knows varieties of Chinese, and takes old or colloquial prose for them.
_CHINESE = {"lzh", "wuu", "yue"}
# A text is in a language if at least this share of its letters is in a script that no other has.
# Japanese has Han characters too, but never without its kana.
_TELLING_SCRIPTS = (("ja", "Hira", 0.3), ("ko", "Hang", 0.8), ("zh", "Hani", 0.95))
_ENOUGH_LETTERS = 200


def detect_language(chapters: Sequence[SourceChapter]) -> Language:
    """Judged from paragraphs spread over the story, so that an English licence does not decide."""
    story = [chapter for chapter in chapters if not chapter.paratext] or chapters
    texts = [text for chapter in story for text in chapter.paragraphs]
    texts = texts or [chapter.title for chapter in chapters]
    spread = texts[:: max(len(texts) // _SAMPLES, 1)]
    sample = " ".join(plain(text[:_SAMPLE_LENGTH]) for text in spread)
    code = _by_script(sample) or _identified(sample)
    try:
        return language(code)
    except InputError:
        raise InputError("cannot tell the book's language: give --from") from None


def _by_script(sample: str) -> str | None:
    """It spares loading the identifier, which takes longer than planning a chapter."""
    if (letters := count_letters(sample)) >= _ENOUGH_LETTERS:
        for code, script, share in _TELLING_SCRIPTS:
            if sum(map(len, script_run((script,)).findall(sample))) >= share * letters:
                return code
    return None


def _identified(sample: str) -> str:
    import py3langid

    code: str = py3langid.classify(sample)[0]
    return "zh" if code in _CHINESE else code
