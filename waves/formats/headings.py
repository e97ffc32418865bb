"""Finds the chapter headings among the lines of a plain-text book."""

from collections import Counter
from collections.abc import Sequence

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
_HEADING = regex.compile(
    rf"""
    (?:(?P<junk>\S{{1,16}})\s+)??
    (?P<title>
        # With no space after it, 第三回合 or 第一节课 may simply begin a sentence.
        第\s*{_CJK_NUMBER}\s*[章回节節話话卷](?:[\s:：.、].*|[^。．，,“”「」]*(?<![！？…]))
      | 第\s*{_CJK_NUMBER}\s*章[^。．“”「」]*
      | (?:序章|序言|楔子|引子|尾声|尾聲|终章|終章|后记|後記|番外篇?|プロローグ|エピローグ)
        (?:{_CJK_NUMBER})?(?:[\s:：][^。]*)?
      | (?=\p{{Lu}})(?i:(?:chapter|глава)\ {_NUMBER}|prologue|epilogue|пролог|эпилог)
        (?:\s*[.:—–-].*|\s+[\p{{Lu}}"“«(].*)?
    )
    """,
    regex.VERBOSE,
)
# Roman first: beside them, lines of digits number the notes or the pages.
_BARE_NUMBERS = (regex.compile(r"[IVXLC]+\.?"), regex.compile(r"\d{1,4}\.?"))


def find_headings(lines: Sequence[str]) -> dict[int, str]:
    """The title for each index of a line that is a heading."""
    matches = {
        index: match
        for index, line in enumerate(lines)
        if len(line) <= _LONGEST and (match := _HEADING.fullmatch(line))
    }
    junk = Counter(match["junk"] for match in matches.values())
    headings = {
        index: match["title"]
        for index, match in matches.items()
        if match["junk"] is None or junk[match["junk"]] >= _JUNK_REPEATS
    }
    if len(headings) < 2:
        # Lines that hold only a number head the chapters of a book that has nothing better.
        for pattern in _BARE_NUMBERS:
            numbers = {index: line for index, line in enumerate(lines) if pattern.fullmatch(line)}
            if len(numbers) >= 2:
                return headings | numbers
    return headings
