"""How much one line sounds like a web site's own, by its words alone."""

import unicodedata
from enum import Enum, auto

import regex

from config.layout import one_of
from waves.chapters.heading_wording import read_heading

LONGEST_SITE_LINE = 150

_LINK, _COMPANY = one_of("navigation", "page_turns"), one_of("navigation_company")
_PAGE_TURN = regex.compile(one_of("page_turns"))
# Links are set off by bars, arrows and brackets, never by the marks of a sentence.
_BETWEEN = r"[^\p{L}\p{N}。.！？!?，,、；;…―：:“”「」\"]"
_ROW = regex.compile(rf"{_BETWEEN}*+(?:(?:(?P<link>{_LINK})|(?P<company>{_COMPANY})){_BETWEEN}*+)+")
_NAMED_LINK = regex.compile(rf"{_LINK}\s*[:：]\s*(?P<name>[^。，,]{{1,50}})")
_SENTENCE = regex.compile(r"[.!?！？…—]|[\p{Ll}\s]{30}")
_END_MARK = regex.compile(rf"[(（【\[]?{one_of('chapter_ends')}[)）】\]]?")
_ADDRESS = regex.compile(
    r"(?i)(?:https?://|www\.)[!-~]+|(?<![a-z\d.-])[a-z\d.-]+"
    r"\.(?:com|net|org|cc|cn|co|io|la|me|tw|info|xyz|ru)(?![a-z])[!-~]*"
)
_SITE_WORD = regex.compile(one_of("site"))
_ANY_WORD = regex.compile(one_of("site", "site_company"))
_ITSELF = regex.compile(one_of("site_itself"))
_VOICE = regex.compile(one_of("site_itself", "site_voice"))
_BRACKETED = regex.compile(r"[【\[].*[】\]]")
_TOLD = regex.compile(one_of("story_openings"))
_DIGITS = regex.compile(r"\d+")


class Wording(Enum):
    # Nothing but what a page puts round its text: 上一章 | 下一章, （本章完）
    LINKS = auto()
    # One link: 返回目录, 下一章：第五章 雨夜
    LINK = auto()
    # What could be links: 下一页, PREV TOC NEXT, Next chapter: The Ferry
    LIKE_LINKS = auto()
    # A site speaks of itself, in three of its words or more.
    ADVERT = auto()
    # In two of them, or in a line that has no others.
    LIKE_ADVERT = auto()


def wording(line: str) -> Wording | None:
    """None for a line that sounds like the story. The line is stripped."""
    if len(line) > LONGEST_SITE_LINE or _TOLD.match(line):
        return None
    return _as_links(line) or _as_advert(line)


def form(line: str) -> str:
    """What stays the same when a site repeats the line in the next chapter."""
    if _NAMED_LINK.match(line) and _as_links(line):
        line = regex.split("[:：]", line)[0] + ":"
    return _DIGITS.sub("0", "".join(line.split()))


def _as_links(line: str) -> Wording | None:
    if _END_MARK.fullmatch(line):
        return Wording.LINKS
    if row := _ROW.fullmatch(line):
        links = row.captures("link")
        if len({*links, *row.captures("company")}) > 1:
            return Wording.LINKS if links else Wording.LIKE_LINKS
        if links:
            return Wording.LIKE_LINKS if _PAGE_TURN.match(links[0]) else Wording.LINK
    if (named := _NAMED_LINK.fullmatch(line)) and not line[0].islower():
        turn = _PAGE_TURN.match(line)
        heading = read_heading(named["name"])
        if heading and heading.unit and not (heading.junk or heading.doubtful):
            return Wording.LIKE_LINKS if turn else Wording.LINK
        return None if turn or _SENTENCE.search(named["name"]) else Wording.LIKE_LINKS
    return None


def _as_advert(line: str) -> Wording | None:
    # An address is often disguised in wide letters. This also makes … three stops.
    line = unicodedata.normalize("NFKC", line)
    rest, addresses = _ADDRESS.subn(" ", line) if "." in line or ":" in line else (line, 0)
    # A site may put its name in front of every heading.
    if not (addresses or _SITE_WORD.search(rest)) or read_heading(line):
        return None
    sentence = line[-1] in "。." and not addresses
    if sentence and not _VOICE.search(line):
        return None
    # One site's word is not enough against the form of a game's message, or of an exclamation.
    weak = not (addresses or _ITSELF.search(line)) and len(_SITE_WORD.findall(rest)) < 2
    if weak and _BRACKETED.fullmatch(line):
        return None
    signs = bool(addresses) + len({word.casefold() for word in _ANY_WORD.findall(rest)})
    if signs > 2:
        exclaimed = weak and line[-1] in "!?" and not _VOICE.search(line)
        return Wording.LIKE_ADVERT if exclaimed else Wording.ADVERT
    bare = not any(map(str.isalpha, _ANY_WORD.sub("", rest)))
    return Wording.LIKE_ADVERT if bare or (signs == 2 and not sentence) else None
