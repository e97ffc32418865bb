"""Notices a text that is not in the language of its book."""

from collections.abc import Sequence

from config.errors import InputError
from config.languages import Language
from waves.book import SourceChapter
from waves.language.detect import detect_language
from waves.language.marks import plain
from waves.language.scripts import count_letters, count_own

# In letters. Scripts tell sooner than the identifier does.
_ENOUGH_FOR_SCRIPT, _ENOUGH_FOR_IDENTIFIER = 30, 300
# A chapter may well have a game's messages or a song in another script.
_LEAST_OWN = 0.35
_SAMPLES = 30


def lacks_script(paragraphs: Sequence[str], language: Language) -> bool:
    text = plain(" ".join(paragraphs))
    letters = count_letters(text)
    return letters >= _ENOUGH_FOR_SCRIPT and count_own(text, language) < _LEAST_OWN * letters


def likely_language(paragraphs: Sequence[str]) -> Language | None:
    """None for too little text."""
    texts = [plain(text) for text in paragraphs[:: max(len(paragraphs) // _SAMPLES, 1)]]
    if count_letters("".join(texts)) < _ENOUGH_FOR_IDENTIFIER:
        return None
    try:
        return detect_language([SourceChapter(None, "", tuple(texts))])
    except InputError:
        return None
