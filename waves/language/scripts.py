"""Which letters a text is written in."""

import re
from functools import cache, lru_cache

import regex

from config.languages import Language

# Scripts written without spaces between words, with their full-width punctuation.
CJK = (
    r"\u2e80-\u2fdf\u3000-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff00-\uffef"
    r"\U0001b000-\U0001b16f\U00020000-\U0003ffff"
)
# The syllables of Korean. Its lone letters are laughter and tears: ㅋㅋ, ㅠㅠ.
HANGUL = "가-힣"
# A letter or digit of a script in which a match must not begin or end inside a word.
SPACED_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{CJK}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]]"

# `re` skips ahead to a class that opens a pattern, but not to one that is repeated.
_CJK_RUN = re.compile(f"[{CJK}][{CJK}]*")
_HANGUL_RUN = re.compile(f"[{HANGUL}]+")
_LETTER_RUN = regex.compile(r"\p{L}+")
_MARKDOWN = regex.compile(r"^#+ +|(?<![\w*])\*\*([^\s*][^*]*)(?<!\s)\*\*(?![\w*])")
_WORDLIKE = re.compile(r"[^\W_]")


def _count(runs: regex.Pattern[str], text: str) -> int:
    # Left to itself, `regex` gives up the interpreter lock at every match, to a crowd of threads.
    return sum(map(len, runs.findall(text, concurrent=False)))


@lru_cache(maxsize=1024)
def count_cjk(text: str) -> int:
    return 0 if text.isascii() else sum(map(len, _CJK_RUN.findall(text)))


def count_letters(text: str) -> int:
    return _count(_LETTER_RUN, text)


def without_markdown(translation: str, source: str) -> str:
    """Drops bold and heading marks that the source gives no reason for. F**k keeps its stars."""
    if not ("*" in translation or "#" in translation) or not set(source).isdisjoint("*＊#＃"):
        return translation
    return _MARKDOWN.sub(lambda match: match[1] or "", translation, concurrent=False)


def has_hangul(text: str) -> bool:
    return _HANGUL_RUN.search(text) is not None


def is_hangul(text: str) -> bool:
    return _HANGUL_RUN.fullmatch(text) is not None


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
    strange, suspect = _strange_runs(language.scripts)
    found = suspect.findall(text)
    return _count(strange, "".join(found)) if found else 0


@cache
def _strange_runs(scripts: tuple[str, ...]) -> tuple[regex.Pattern[str], re.Pattern[str]]:
    """The pattern, and a much faster one that also takes all that is beyond the basic plane."""
    own = script_run(scripts).pattern.removeprefix("(?V1)").removesuffix("+")
    strange = regex.compile(rf"(?V1)[\p{{L}}--{own}]+")
    basic = strange.findall("".join(map(chr, range(0x10000))))
    ranges = "".join(f"{run[0]}-{run[-1]}" for run in basic)
    return strange, re.compile(rf"[{ranges}\U00010000-\U0010ffff]")
