"""Which letters a text is written in."""

from functools import cache

import regex

from config.languages import Language

# Scripts written without spaces between words, with their full-width punctuation.
CJK = r"\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\u30fb\u30fc\uff00-\uffef"
# A letter or digit of a script in which a match must not begin or end inside a word.
SPACED_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{CJK}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]]"

_CJK_RUN = regex.compile(f"[{CJK}]+")
_LETTER_RUN = regex.compile(r"\p{L}+")
_MARKDOWN = regex.compile(r"^#+ +|(?<![\w*])\*\*([^\s*][^*]*)(?<!\s)\*\*(?![\w*])")
_WORDLIKE = regex.compile(r"[\p{L}\p{N}]")


def _count(runs: regex.Pattern[str], text: str) -> int:
    # Left to itself, `regex` gives up the interpreter lock at every match, to a crowd of threads.
    return sum(map(len, runs.findall(text, concurrent=False)))


def count_cjk(text: str) -> int:
    return _count(_CJK_RUN, text)


def count_letters(text: str) -> int:
    return _count(_LETTER_RUN, text)


def without_markdown(translation: str, source: str) -> str:
    """Drops bold and heading marks that the source gives no reason for. F**k keeps its stars."""
    if not set(source).isdisjoint("*＊#＃"):
        return translation
    return _MARKDOWN.sub(lambda match: match[1] or "", translation, concurrent=False)


def has_words(text: str) -> bool:
    return _WORDLIKE.search(text) is not None


@cache
def script_run(scripts: tuple[str, ...]) -> regex.Pattern[str]:
    """Matches a run of letters in any of the scripts."""
    try:
        classes = "".join(rf"\p{{Script={script}}}" for script in scripts)
        return regex.compile(rf"(?V1)[[{classes}]&&\p{{L}}]+")
    except regex.error:
        # CLDR names a few writing systems that Unicode has no script for.
        return _LETTER_RUN


def count_own(text: str, language: Language) -> int:
    return _count(script_run(language.scripts), text)
