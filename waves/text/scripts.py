"""Which letters a text is written in."""

import re
from functools import cache

import regex

from config.languages import Language

# Scripts written without spaces between words, with their full-width punctuation.
CJK = (
    r"\u2e80-\u2fdf\u3000-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff00-\uffef"
    r"\U0001b000-\U0001b16f\U00020000-\U0003ffff"
)
# A letter or digit of a script in which a match must not begin or end inside a word.
SPACED_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{CJK}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]]"

_CJK_RUN = re.compile(f"[{CJK}]+")
_LETTER_RUN = regex.compile(r"\p{L}+")
_MARKDOWN = regex.compile(r"^#+ +|(?<![\w*])\*\*([^\s*][^*]*)(?<!\s)\*\*(?![\w*])")
_WORDLIKE = re.compile(r"[^\W_]")


def _count(runs: regex.Pattern[str], text: str) -> int:
    # Left to itself, `regex` gives up the interpreter lock at every match, to a crowd of threads.
    return sum(map(len, runs.findall(text, concurrent=False)))


def count_cjk(text: str) -> int:
    return len(text) - len(_CJK_RUN.sub("", text))


def count_letters(text: str) -> int:
    return _count(_LETTER_RUN, text)


def without_markdown(translation: str, source: str) -> str:
    """Drops bold and heading marks that the source gives no reason for. F**k keeps its stars."""
    if not ("*" in translation or "#" in translation) or not set(source).isdisjoint("*＊#＃"):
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


def count_strange(text: str, language: Language) -> int:
    """The letters of other scripts. Having few to count, it is much the quicker."""
    return _count(_strange_run(language.scripts), text)


@cache
def _strange_run(scripts: tuple[str, ...]) -> regex.Pattern[str]:
    own = script_run(scripts).pattern.removeprefix("(?V1)").removesuffix("+")
    return regex.compile(rf"(?V1)[\p{{L}}--{own}]+")
