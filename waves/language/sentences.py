"""Cuts a text into sentences, or finer. When in doubt, it finds no end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import regex

from config.languages import Language
from config.words.narrative import narrative
from waves.language.marks import plain
from waves.language.scripts import count_cjk, has_words

_CLOSERS = "”’»」』）)】》﹂﹄︶\"'"
_OPENERS = "“‘«「『（(【《﹁﹃︵"
_WIDE_STOPS = "。．！？｡︒"
_STOPS = _WIDE_STOPS + ".!?…‼⁇⁈⁉।॥؟۔։።"
_STOP = re.compile(
    rf"(?P<stop>[{_STOPS}]+)[\u2060\ufe0f]*"
    rf"(?P<closers>(?:[{_CLOSERS}]|</\d+>|<\d+/>)*)(?P<space>\s*)"
)
_WORD_BEFORE = regex.compile(r"(?r)[\p{L}.]+")
# A capital, a letter of a script without case, or a digit, perhaps behind a quote or a dash.
_SENTENCE_START = regex.compile(
    rf"(?:[{_OPENERS}\"'„—–\-_¿¡\s]|<\d+/?>){{0,6}}[\p{{Lu}}\p{{Lo}}\p{{N}}]"
)
_GOES_ON = re.compile(
    r"""
      [，、；,;]
      # Inside a short aside or title, or a quotation that a Japanese particle picks up.
    | [^（(《）)》]{1,40}[）)》]
    | [^「『」』]{1,120}[」』][とっをがはのにで]
    """,
    re.VERBOSE,
)
# `re` skips ahead to a class that opens a pattern. Each branch then looks back at the mark.
_PIECE_END = re.compile(
    r"""
    [。！？．.!?…,，”’"»」:：](?:
      (?:(?<=[。！？])|(?<=．)(?!\d)) [。！？…]*[”’」』﹂）"»]*\s*
    | (?<=[.!?…]) (?:[”’"»)]{0,3}\s+|[”」])
    | (?<=,) (?:[”’"»]|(?=\s[—–-]\s))\s+
    | (?<=[”’"»]) ,\s+
    | (?<=[”»]) \s+
    | (?<=[:：]) \s*(?=[“«"「]|[—–]\s)
    | (?<=[，…]) ”
    | (?<=」) (?![とっ、])
    | (?<=[!?]) (?=[\u3040-\u9fff])
    )""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(r"\b(?:[A-ZА-Я]|Mrs?|Ms|Dr|St|[гт]|ул|им)\.\s+$")
_CLAUSE_END = re.compile(r"[，、；：,;:]+\s*")


def sentences(text: str, language: Language) -> list[str]:
    """Split a paragraph. The sentences, with their trailing spaces, add up to the text."""
    return _cut(text, [*_ends(_STOP.finditer(text), language)])


def first_sentences(text: str, language: Language, count: int) -> list[str]:
    return _cut(text, [*islice(_ends(_STOP.finditer(text), language), count)])[:count]


def last_sentences(text: str, language: Language, count: int) -> list[str]:
    """The last one first."""
    ends = islice(_ends(reversed([*_STOP.finditer(text)]), language), count)
    return _cut(text, sorted(ends))[::-1][:count]


def _ends(stops: Iterable[re.Match[str]], language: Language) -> Iterator[int]:
    return (m.end() for m in stops if m.end() < len(m.string) and _ends_sentence(m, language))


@lru_cache(maxsize=1024)
def pieces(text: str) -> Sequence[str]:
    """Finer than sentences, and by one rule in every language, for comparing a text with its
    translation: speech is cut from its attribution, and the sentences of a quotation apart."""
    found: list[str] = []
    start = last = 0
    for match in _PIECE_END.finditer(text):
        end = match.end()
        shortened = "." in match[0] and _ABBREVIATION.search(text, max(end - 8, 0), end)
        if not shortened and has_words(text[last:end]):
            found.append(text[start:end])
            start = end
        last = end
    return [*found, text[start:]] if has_words(text[start:]) else found


def clauses(sentence: str, shortest: int = 0) -> list[str]:
    ends = [0]
    for match in _CLAUSE_END.finditer(sentence):
        if ends[-1] + shortest <= match.end() <= len(sentence) - shortest:
            ends.append(match.end())
    return _cut(sentence, ends)


def last_mark(line: str) -> str:
    """The last character that is not a closing quote or bracket."""
    return line.rstrip(_CLOSERS)[-1:]


def is_finished(line: str) -> bool:
    """Whether it ends as a sentence does."""
    return (last_mark(line) or " ") in _STOPS


def breaks_off(line: str) -> bool:
    """Whether it ends in a word or a comma, as no sentence does."""
    return line[-1:].isalnum() or line.endswith((",", "，", "、"))


def ends_with_stop(line: str) -> bool:
    return (last_mark(line) or " ") in _STOPS + ":：;；"


def _cut(text: str, ends: list[int]) -> list[str]:
    parts = (text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [part for part in parts if part]


def _ends_sentence(match: re.Match[str], language: Language) -> bool:
    text, stop, end = match.string, match["stop"], match.end()
    closers = plain(match["closers"])
    if stop.strip(_WIDE_STOPS) != stop or (not language.space and stop[-1] in "!?‼⁇⁈⁉"):
        following = text[end]
        if stop == "．" and following.isdigit() and text[match.start() - 1].isdigit():
            return False
        if following == "っ" or _GOES_ON.match(text, end):
            return False
        if not closers or following in _OPENERS:
            return not (closers and following in "（(")
        # In “走！”他说 and 「行こう。」と言った the sentence goes on after the quotation.
        return stop[-1] in "。．｡︒" and following not in "とをがはのに"
    if match[0] == "." and not language.space:
        # Some files have it for 。
        return count_cjk(text[match.start() - 1] + text[end]) == 2
    own = narrative(language.code)
    if not match["space"] or not _SENTENCE_START.match(text, end):
        return own.ends.match(text, match.start(), concurrent=False) is not None
    if own.goes_on.match(text, match.start(), concurrent=False):
        return False
    if stop == "." and not closers:
        before = _WORD_BEFORE.match(text, max(match.start() - 12, 0), match.start())
        word = before[0] if before else ""
        initial = word.rpartition(".")[2]
        return word not in language.abbreviations and not (len(initial) == 1 and initial.isupper())
    return True
