"""Reads one line as a heading: 第十二章 雨夜, Chapter 12, Эпилог."""

from dataclasses import dataclass, replace
from functools import cache

import regex

from config.languages.folders import NOTHING
from config.layout import one_of
from waves.language.numerals import ROMAN_NUMBER, han_signs, number_value, spelled_pattern
from waves.language.scripts import CJK

VOLUME, CHAPTER, EPISODE, BARE = range(4)
LONGEST_HEADING = 120


@dataclass(frozen=True)
class Heading:
    # What is translated: the title, behind its volume if the line names one.
    text: str
    title: str
    # The unit and number alone, since an entry in the contents may differ in the rest.
    label: str
    rank: int = CHAPTER
    unit: str = ""
    number: int | None = None
    # What stands in front of it.
    junk: str = ""
    # It has a title besides its number.
    named: bool = True
    # It could as well be a sentence.
    doubtful: bool = False
    paratext: bool = False


Headings = dict[int, Heading]

CJK_NUMBER = rf"[\d{han_signs()}]{{1,12}}"
_UNITS = ("volume_units", "chapter_units", "episode_units")
_KEYWORDS = ("volume_words", "chapter_words", "episode_words")
_RANKS = [regex.compile(one_of(*names)) for names in zip(_UNITS, _KEYWORDS, strict=True)]
_NOT_CJK = regex.compile(rf"(?V1)[\p{{L}}--[{CJK}]]")
# Ornaments and a site's own counter, as in ☆、第1章 or 12.第12章
_ORNAMENTS = regex.compile(
    r"[【\[〔<《（(☆★◆◇■□●○◎=#*_~～、—─\s-]*+(?:\d+[.、\s]\s*(?=第|\p{L}+ \d))?"
)
_CLOSING = {"【": "】", "[": "]", "〔": "〕", "<": ">", "《": "》", "（": "）", "(": ")"}
_UNCOUNTED = regex.compile(
    rf"""
    (?:{one_of("story_titles")})(?:\s?(?:{CJK_NUMBER}|[A-Z]\b|{ROMAN_NUMBER}))?
    (?:(?<=[\p{{Han}}\p{{Katakana}}\p{{Hangul}}\d])[\s之·・（(「『][^。]*|\s*[:：—–-][^。]*|\.(?:\s.*[^.])?)?
    | (?P<paratext>{one_of("paratext_titles", "notices")})
      (?:[.:：]|(?<=\p{{Han}})\s[^。，]{{1,20}})?
    """,
    regex.VERBOSE,
)
_TITLE_AFTER = regex.compile(
    rf"\s*[:：.、．—–·-]|\s+[^\p{{Ll}}\s]|[「『（(【《]|,\ {one_of('title_clauses')}\b"
)
_RUN_IN_TITLE = regex.compile(r"(?<=章)[^。．]*|(?<=回)[^。．，,“”「」]*(?<![！？…])")
_ENDED = regex.compile(r"\W*(?:完|[终終]|完[结結]|了|(?i:end|ends|fin))\W*")


def read_heading(line: str) -> Heading | None:
    """The line is stripped."""
    # Most lines of a Chinese or Japanese book are ruled out here, at little cost.
    if not 0 < len(line) <= LONGEST_HEADING:
        return None
    if line[-1] in "。．”，" and "第" not in line and not line[0].isdigit():
        return None
    line = undecorated(line)
    if match := _UNCOUNTED.fullmatch(line):
        paratext = bool(match["paratext"])
        named = len(line.split()) > 1
        return None if line[0].islower() else titled(line, named, paratext)
    first = _search_counted(line)
    if first is None:
        return None
    heading = _counted(first, first.start())
    inner = _search_counted(line, first.end()) if heading and heading.rank == VOLUME else None
    chapter = _counted(inner, first.start()) if inner else None
    return chapter if chapter and chapter.rank > VOLUME else heading


def read_volume(heading: str) -> int | None:
    """The number of the volume that a heading opens with."""
    first = _search_counted(undecorated(heading))
    volume = _counted(first, first.start()) if first else None
    return volume.number if volume and volume.rank == VOLUME else None


def titled(line: str, named: bool = True, paratext: bool = False) -> Heading:
    """A heading with no number."""
    label = "".join(line.split()).casefold().rstrip(".:：")
    return Heading(line, line, label, named=named, paratext=paratext)


def as_heading(line: str) -> Heading:
    """For a line that is known to be one."""
    heading = read_heading(line)
    return replace(heading, doubtful=False) if heading and not heading.junk else titled(line)


def undecorated(line: str) -> str:
    lead = _ORNAMENTS.match(line)
    if not lead or not lead[0]:
        return line
    text = line[lead.end() :].rstrip("=*#_~～☆★◆◇■●—─- ")
    if closing := _CLOSING.get(lead[0].rstrip()[-1:]):
        if text.startswith(closing):
            return line
        before, _, after = text.partition(closing)
        text = f"{before} {after.lstrip()}".strip()
    return text


def _search_counted(line: str, start: int = 0) -> regex.Match[str] | None:
    return _counted_pattern(in_words=bool(_NOT_CJK.search(line))).search(line, start)


@cache
def _counted_pattern(in_words: bool) -> regex.Pattern[str]:
    """Numbers in words make it slow to compile, and a line in Han or kana has none."""
    spelled = rf"(?:{spelled_pattern() if in_words else NOTHING}|{one_of('last_words')}\b)"
    return regex.compile(
        rf"""
          (?: [第제]\s*(?P<number>{CJK_NUMBER}(?:\s{CJK_NUMBER}){{0,4}})
            | ^(?P<short>(?P<number>{CJK_NUMBER})) )
          (?P<part>\.\d|[-~～—、,，]{CJK_NUMBER})?\s*
          (?!{one_of("not_units")})(?P<unit>{one_of(*_UNITS)})
        | ^(?i:the\ )?(?P<number>{spelled})\ (?P<unit>{one_of("chapter_words")})(?=[.:]|$)
        | ^(?P<unit>[卷巻])之?(?P<number>{CJK_NUMBER})
        | \b(?P<unit>{one_of(*_KEYWORDS)})
          (?: \s*[\#№]?\s*(?P<number>\d{{1,6}})(?P<part>\.\d\b)?
            | \s+(?P<number>{ROMAN_NUMBER}\b|(?i:the\ )?{spelled}) )
        """,
        regex.VERBOSE,
    )


def _counted(match: regex.Match[str], start: int) -> Heading | None:
    line, unit = match.string, match["unit"]
    tail = line[match.end() :]
    rank = next(rank for rank, units in enumerate(_RANKS) if units.fullmatch(unit))
    number = number_value(regex.sub("(?i)^the ", "", match["number"]))
    fits = not tail or _TITLE_AFTER.match(tail) or _RUN_IN_TITLE.fullmatch(line, match.end())
    doubtful = not fits or "。" in tail or unit.islower() or match["short"] is not None
    # "Chapter 3 End" closes that chapter, unless the book has no other heading for it.
    doubtful |= _ENDED.fullmatch(tail) is not None
    if doubtful and rank == VOLUME:
        return None
    return Heading(
        text=line[start:],
        title=line[match.start() :],
        label=f"{rank} {number or match['number'].casefold()}{match['part'] or ''}",
        rank=rank,
        unit=unit.casefold(),
        number=number,
        junk=line[:start],
        named=bool(tail.strip(" .:：")),
        doubtful=doubtful,
    )
