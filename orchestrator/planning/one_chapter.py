"""Warns of a long book that was read as one chapter, and looks for a pattern that divides it."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import regex

from waves.book import SourceChapter
from waves.chapters.site_lines import shown
from waves.language.numerals import han_signs
from waves.language.sizes import columns

# In columns. A text with no heading at all is doubted sooner than one with a title.
_LONGEST_UNTITLED, _LONGEST_TITLED = 20_000, 60_000
_SHORTEST_CHAPTER, _LONGEST_HEADING = 1000, 80
_MOST_TRIED = 30
_SPEECH = tuple('“「『"«‘—–')
_NUMBER = regex.compile(rf"(\d+|(?<=第)[{han_signs()}]+)")
_OPENING = regex.compile(r"[^\w\s]+|[\p{Lu}\p{Ll}]{3,}|\w{1,2}")
# A short line with none of a sentence's marks.
_ANY_TITLE = r"^\w[^.,:;?!…。，、：；？！”」]{0,30}$"


def one_chapter_warning(chapters: Sequence[SourceChapter]) -> Iterator[str]:
    story = [chapter for chapter in chapters if not chapter.paratext]
    if len(story) != 1:
        return
    lines = list(map(shown, story[0].paragraphs))
    if sum(map(columns, lines)) <= (_LONGEST_TITLED if story[0].title else _LONGEST_UNTITLED):
        return
    found = "Only one chapter heading was" if story[0].title else "No chapter headings were"
    yield f"{found} found, so the whole file counts as chapter 1."
    if suggestion := _best_pattern(lines):
        pattern, matched = suggestion
        yield (
            f"If lines such as “{matched[0]}” and “{matched[1]}” begin its chapters "
            f"({len(matched)} of them), add --chapter-pattern {shlex.quote(pattern)}"
        )
    else:
        yield (
            "If it has chapters, put a line such as ### above each, "
            "and add --chapter-pattern '^###'"
        )


def _best_pattern(lines: Sequence[str]) -> tuple[str, list[str]] | None:
    """The one that cuts off the most chapters and the fewest scraps, with the lines it matches."""
    offsets = [0, *accumulate(map(columns, lines))]
    short = (line for line in lines if columns(line) <= _LONGEST_HEADING)
    shared = Counter(pattern for line in short for pattern in _patterns(line))
    scored = []
    for pattern in (*(each for each, _ in shared.most_common(_MOST_TRIED)), _ANY_TITLE):
        places = [index for index, line in enumerate(lines) if regex.search(pattern, line)]
        sizes = [offsets[end] - offsets[start] for start, end in pairwise([*places, len(lines)])]
        score = sum(1 if size >= _SHORTEST_CHAPTER else -2 for size in sizes)
        # Headings begin near the top, so little is left to count as front matter.
        if score > 1 and 4 * offsets[places[0]] < offsets[-1]:
            scored.append((score, pattern, [lines[place] for place in places]))
    return max(scored, key=lambda each: each[0])[1:] if scored else None


def _patterns(line: str) -> Iterator[str]:
    """For the short lines that begin as this one does. A sentence must have a number."""
    before, *rest = _NUMBER.split(line, maxsplit=1)
    tail = f".{{0,{_LONGEST_HEADING // 2}}}$"
    if line.startswith(_SPEECH):
        return
    if rest:
        number = r"\d+" if rest[0].isdecimal() else r"\w+?"
        yield f"^{_escaped(before)}{number}{_escaped(rest[1][:1])}{tail}"
    if (opening := _OPENING.match(line)) and line[-1] not in ".!?…。！？”」,，:：":
        yield f"^{_escaped(opening[0])}{tail}(?<![.。])"


def _escaped(text: str) -> str:
    return regex.escape(text, literal_spaces=True)
