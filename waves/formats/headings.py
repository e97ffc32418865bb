"""Finds the chapter headings among the lines of a plain-text book."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import regex

_LONGEST = 80
# Junk in front of a heading is believed only when this many headings have the same.
_JUNK_REPEATS = 3

_CJK_NUMBER = r"[\d〇○零一二三四五六七八九十百千万萬两兩廿卅]+"
_ENGLISH_NUMBER = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:[- ]\w+)?)"
)
_RUSSIAN_NUMBER = r"(?:\w+\s)?(?:перв|втор|треть|четв[её]рт|пят|шест|седьм|восьм|\w+т|сороков)а?я"
_NUMBER = rf"(?:\d+|(?-i:[IVXLC]+)|{_ENGLISH_NUMBER}|{_RUSSIAN_NUMBER})"
_FRAME = r"(?-i:(?=\p{Lu}))(?:prologue|epilogue|пролог|эпилог)"
_VOLUME = rf"(?:第\s*{_CJK_NUMBER}\s*[卷部]|卷{_CJK_NUMBER}|(?i:volume|vol\.|том)\s*\d+)"
_COUNTED = regex.compile(r"第|chapter|глава", regex.IGNORECASE)
_HEADING = regex.compile(
    rf"""
    # Ornaments and a site's own counter, as in ☆、第1章 or 12.第12章
    (?:[【\[☆★◆◇■●=\#*、\s]+|\d+[.、]\s*)?
    (?:{_VOLUME}(?:[^。]{{0,20}}?\s)?|(?P<junk>\S{{1,16}})\s+)??
    (?P<title>
        第\s*{_CJK_NUMBER}\s*[章回节節話话卷集](?:[\s:：.、】\]].*)?
        # With no space after the number, it may simply begin a sentence.
      | 第\s*{_CJK_NUMBER}\s*(?:章[^。．]*|回(?!合)[^。．，,“”「」]*(?<![！？…]))
      | (?:序章|序言|楔子|引子|尾声|尾聲|终章|終章|后记|後記|番外篇?|プロローグ|エピローグ)
        (?:{_CJK_NUMBER})?(?:[\s:：】][^。]*)?
      | (?i:(?:chapter|глава)(?:\ {_NUMBER}|\d+)|{_FRAME})
        (?:\s*[.:—–-].*|\s+[\p{{Lu}}\p{{Lo}}"“«(].*)?
    )
    """,
    regex.VERBOSE,
)
# For a book with nothing better. Roman first: beside them, digits number the notes or the pages.
_NUMBERED = [
    regex.compile(r"(?P<number>[IVXLC]+)\.?"),
    regex.compile(r"(?P<number>\d{1,4})(?:\.|[、.\s]\s*[^\d。.!?！？][^。]{0,30}(?<![.,，；;]))?"),
    regex.compile(r"(?P<number>[一二三四五六七八九十百]+)(?:[、\s][^。]{1,30})?"),
]
# Numbered lines that stand closer together than this many characters are a list.
_SHORTEST_CHAPTER = 200


def find_headings(lines: Sequence[str]) -> dict[int, str]:
    """The title for each index of a line that is a heading."""
    matches = _matching(_HEADING, lines)
    junk = Counter(match["junk"] for match in matches.values())
    repeats = max(min(_JUNK_REPEATS, len(matches)), 2)
    headings = {
        index: _undecorated(match)
        for index, match in matches.items()
        if match["junk"] is None or junk[match["junk"]] >= repeats
    }
    # A prologue, an epilogue and side stories can frame chapters that have only numbers.
    if not any(map(_COUNTED.match, headings.values())):
        for pattern in _NUMBERED:
            if _heads_chapters(numbered := _matching(pattern, lines), lines):
                return headings | {index: lines[index] for index in numbered}
    return headings


def is_volume(title: str) -> bool:
    return regex.match(_VOLUME, title) is not None


def _undecorated(match: regex.Match[str]) -> str:
    title = match["title"]
    if match.string.startswith(("【", "[")):
        title = regex.sub(r"[】\]]\s*", " ", title, count=1)
    return title.rstrip("=* " if match.start("title") else "")


def _matching(pattern: regex.Pattern[str], lines: Sequence[str]) -> dict[int, regex.Match[str]]:
    return {
        index: match
        for index, line in enumerate(lines)
        if len(line) <= _LONGEST and (match := pattern.fullmatch(line))
    }


def _heads_chapters(numbered: Mapping[int, regex.Match[str]], lines: Sequence[str]) -> bool:
    """Whether most of them count upwards, with a chapter's worth of text between."""
    steps = list(pairwise(numbered))
    fitting = 0
    for first, second in steps:
        one, other = numbered[first]["number"], numbered[second]["number"]
        upwards = int(other) == int(one) + 1 if one.isdecimal() else one != other
        fitting += upwards and sum(map(len, lines[first:second])) >= _SHORTEST_CHAPTER
    # Numbers that begin far into a book divide only one of its stories.
    front = sum(map(len, lines[: min(numbered, default=0)]))
    return 2 * fitting > len(steps) and 5 * front <= sum(map(len, lines))
