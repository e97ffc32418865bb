"""Finds what libraries and sites add to a plain-text book.

Only whole lines go, and each is listed. An advert inside a paragraph stays and is translated, since
cutting it out could take story with it.
"""

import re
from collections import Counter
from collections.abc import Sequence

import regex

from config.layout import one_of
from waves.chapters.heading_wording import read_heading

_GUTENBERG_START = re.compile(r"\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG|\*END\*.*SMALL PRINT")
_BACK_MATTER = re.compile(
    r"(?:\*{3} ?)?End of (?:the |this )?Project Gutenberg|底本[：:]", re.IGNORECASE
)

_LINK = one_of("navigation")
_BETWEEN = r"[^\p{L}\p{N}。！？!?“”「」\"]"
_ANY_LINK = regex.compile(_LINK)
_LINKS = regex.compile(
    rf"{_BETWEEN}*+(?:(?P<link>{_LINK}|{one_of('navigation_company')}){_BETWEEN}*+)+"
)
# As in 下一章：第五章 雨夜
_NAMED_LINK = regex.compile(rf"{_LINK}\s*[:：][^。，,.]{{1,50}}")
_SITE = regex.compile(one_of("site"))
_DIGITS = re.compile(r"\d+")
_LONGEST_SITE_LINE = 150
_LEAST_REPEATS = 3


def body_of(lines: Sequence[str]) -> tuple[int, int]:
    """The range between Project Gutenberg's header and its licence, or Aozora Bunko's colophon."""
    start = next((n + 1 for n, line in enumerate(lines) if _GUTENBERG_START.match(line)), 0)
    ends = [n for n in range(start, len(lines)) if _BACK_MATTER.match(lines[n].lstrip())]
    # Books that were pasted together have several, and then only the last is back matter.
    end = ends.pop() if ends else len(lines)
    while ends and sum(map(len, lines[ends[-1] : end])) < 500:
        end = ends.pop()
    return start, end


def site_lines(lines: Sequence[str]) -> set[int]:
    """The lines that are only a page's links, and those about a site that keep coming back."""
    short = {
        index: text
        for index, line in enumerate(lines)
        if (text := line.strip()) and len(text) <= _LONGEST_SITE_LINE and text[0] not in '“「"'
    }
    forms = {index: _DIGITS.sub("0", text) for index, text in short.items()}
    adverts = {
        form
        for form, count in Counter(forms.values()).items()
        # A site may put its name in front of every heading.
        if count >= _LEAST_REPEATS and _SITE.search(form) and not read_heading(form)
    }
    return {index for index, text in short.items() if forms[index] in adverts or _is_links(text)}


def _is_links(text: str) -> bool:
    # A sentence is the story's, even if it is just "Next page."
    if text[-1] in "。.”」":
        return False
    if links := _LINKS.fullmatch(text):
        return any(map(_ANY_LINK.fullmatch, links.captures("link")))
    return _NAMED_LINK.fullmatch(text) is not None
