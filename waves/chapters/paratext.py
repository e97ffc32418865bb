"""The titles of what is not story: contents, prefaces, notes, licences.

Paratext is translated, but takes no chapter number, so `--chapters` counts as a reader would.
"""

from collections.abc import Mapping
from statistics import median_high

import regex

from config.layout import one_of
from waves.chapters.counted_lines import lone_heading
from waves.chapters.heading_wording import read_heading

_OPENING = 100
# A site counts its posts, as in 3.卷末感言
_COUNTED_NOTICE = regex.compile(rf"\d+[.、\s]\s*(?:{one_of('notices')})")
_NOTICE = regex.compile(
    rf"\W*(?:\d+[.、\s]\s*)?(?:{one_of('notices', 'notice_titles')})(?:\W*|\s*[:：(（—].*)"
)
_PARATEXT = regex.compile(
    r"""(?ix)\W*(?:
        (?:table\ of\ )?contents|cover|(?:half\ ?)?title\ ?page|(?:un)?copyright(?:\ page)?|imprint
      | colophon|dedication|acknowledge?ments?|about\ the\ (?:author|publisher).*|also\ by\ .*
      | (?:end|foot)?notes(?:\ on\ .*)?|index|synopsis|.*project\ gutenberg.*
      | содержание|оглавление|обложка|аннотация|примечания|сноски|комментарии|об\ авторе
      | 目\s*[录錄次]|封\s*面|扉页|版[权權].{0,3}|(?:内容|內容|作品|作者)?(?:简介|簡介)
      | [制製]作[说說]明|[注註][释釋]|表紙|奥付|後付|底本[:：].*
    )\W*"""
)


def names_paratext(title: str) -> bool:
    return _PARATEXT.fullmatch(title[:_OPENING]) is not None


def names_aside(title: str) -> bool:
    """A preface, an afterword or an author's notice, as in plain text."""
    heading = read_heading(title)
    return heading.paratext if heading else _COUNTED_NOTICE.fullmatch(title) is not None


def names_notice(title: str) -> bool:
    """An author's post. A title with a chapter's number may as well be the story's."""
    heading = read_heading(title)
    return not (heading and heading.unit) and _NOTICE.fullmatch(title[:_OPENING]) is not None


def notices(titles: Mapping[int, str], sizes: Mapping[int, int]) -> set[int]:
    """Of a book's listed chapters, by their starts: the author's posts. Among numbered chapters,
    one with no number is a post if it is very short, whatever its title."""
    usual = median_high(sizes[start] for start in titles) if titles else 0
    worded = {start for start, title in titles.items() if read_heading(title)}
    counted = {start for start, title in titles.items() if lone_heading(title)}
    # A site may count all its posts, in front of the chapters' own numbers.
    chapters = next((each for each in (worded, counted) if 2 * len(each) > len(titles)), None)
    others = titles.keys() - chapters - worded if chapters else set()
    return {
        start
        for start, title in titles.items()
        if (names_notice(title) and sizes[start] < usual)
        or (start in others and 4 * sizes[start] < usual)
    }
