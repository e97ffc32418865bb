"""Decides which lines of a book are a web site's and not the story's, whatever its format.

No single word is enough. The less a line's wording proves, the more its place must: at the edge of
its chapter, and there in chapter after chapter. Only whole lines go, since cutting an advert out of
a paragraph could take story with it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from waves.book import SourceChapter
from waves.chapters.heading_wording import read_heading, undecorated
from waves.chapters.site_wording import LONGEST_SITE_LINE, Wording, form, wording
from waves.language.marks import plain
from waves.language.scripts import has_words
from waves.language.sentences import ends_with_stop

_LEAST_REPEATS = 3
_LINKS = (Wording.LINKS, Wording.LINK, Wording.LIKE_LINKS)


@dataclass(frozen=True, slots=True)
class _Line:
    index: int
    text: str
    # Empty for a line too long to be a site's.
    form: str
    wording: Wording | None


def shown(paragraph: str) -> str:
    """A paragraph as it is listed, and known again."""
    return " ".join(plain(paragraph).split())


def site_lines(
    chapters: Sequence[SourceChapter], dropped_before: Iterable[str] = ()
) -> list[set[int]]:
    """The indexes of each chapter's paragraphs that are a site's.

    `dropped_before` are the lines that other files of the same book were found to have.
    """
    book = [list(_lines(chapter)) for chapter in chapters]
    known = set(map(form, dropped_before))
    holders = Counter(each for lines in book for each in {line.form for line in lines} if each)
    recurring = known | {each for each, count in holders.items() if count >= _LEAST_REPEATS}
    edges = [_edges(lines, each, recurring) for lines, each in zip(book, chapters, strict=True)]
    regular = known | _regular(edges)
    adverts = Counter(
        line.form for lines in book for line in lines if line.wording is Wording.ADVERT
    )
    proven = regular | {each for each, count in adverts.items() if count >= _LEAST_REPEATS}
    return [
        {
            *_anywhere(lines, recurring, proven),
            *_at_edge(top, regular),
            *_at_edge(bottom, regular),
            *(line.index for line in top if _says_again(line.text, chapter)),
        }
        for chapter, lines, (top, bottom) in zip(chapters, book, edges, strict=True)
    ]


def without(chapter: SourceChapter, indexes: Collection[int]) -> SourceChapter:
    """The chapter with those paragraphs among its `removed`."""
    if not indexes:
        return chapter
    kept = [index for index in range(len(chapter.paragraphs)) if index not in indexes]
    return replace(
        chapter,
        paragraphs=tuple(chapter.paragraphs[old] for old in kept),
        kinds={new: chapter.kinds[old] for new, old in enumerate(kept) if old in chapter.kinds},
        gaps=frozenset(new for new, old in enumerate(kept) if new and old in chapter.gaps),
        labels=frozenset(new for new, old in enumerate(kept) if old in chapter.labels),
        removed=(*chapter.removed, *(shown(chapter.paragraphs[n]) for n in sorted(indexes))),
    )


def without_site_lines(chapters: Sequence[SourceChapter]) -> list[SourceChapter]:
    """For a file with no stored book behind it."""
    return list(map(without, chapters, site_lines(chapters)))


def suspects(lines: Sequence[str]) -> set[int]:
    """The lines of a plain text that may prove a site's. Its chapters are found without them."""
    worded = {n: kind for n, line in enumerate(lines) if (kind := wording(line.strip()))}
    counts = Counter(form(lines[index].strip()) for index in worded)
    return {
        index
        for index, kind in worded.items()
        if kind in _LINKS or counts[form(lines[index].strip())] >= _LEAST_REPEATS
    }


def _lines(chapter: SourceChapter) -> Iterator[_Line]:
    for index, text in enumerate(map(shown, chapter.paragraphs)):
        if index in chapter.labels:
            continue
        if len(text) > LONGEST_SITE_LINE:
            yield _Line(index, text, "", None)
        elif has_words(text):
            yield _Line(index, text, form(text), wording(text))


def _edges(
    lines: Sequence[_Line], chapter: SourceChapter, recurring: Collection[str]
) -> tuple[list[_Line], list[_Line]]:
    """From each end inwards, the lines as far as the first that is surely this chapter's own."""

    def outer(line: _Line) -> bool:
        return bool(line.wording) or line.form in recurring or _says_again(line.text, chapter)

    if all(map(outer, lines)):
        # With no line of its own, its story is among those that recur.
        recurring = ()
    return list(takewhile(outer, lines)), list(takewhile(outer, reversed(lines)))


def _regular(edges: Sequence[tuple[list[_Line], list[_Line]]]) -> set[str]:
    """The forms at an edge of three chapters in a row, or with one chapter at most between each."""
    places = defaultdict(list)
    for position, (top, bottom) in enumerate(edges):
        for each in {line.form for line in (*top, *bottom)}:
            places[each].append(position)
    steps = _LEAST_REPEATS - 1
    return {
        each
        for each, found in places.items()
        if any(last - first <= 2 * steps for first, last in zip(found, found[steps:], strict=False))
    }


def _anywhere(
    lines: Sequence[_Line], recurring: Collection[str], proven: Collection[str]
) -> Iterator[int]:
    for position, line in enumerate(lines):
        if line.wording in _LINKS:
            near = lines[max(position - 1, 0) : position + 2]
            # A row of links, with a line for each.
            column = len({each.form for each in near if each.wording in _LINKS}) > 1
            again = line.wording is Wording.LINK and line.form in recurring
            if line.wording is Wording.LINKS or column or again:
                yield line.index
        elif line.wording and line.form in proven:
            yield line.index


def _at_edge(edge: Sequence[_Line], regular: Collection[str]) -> Iterator[int]:
    for line in takewhile(lambda line: line.wording, edge):
        if line.wording is Wording.LINK or (line.wording in _LINKS and line.form in regular):
            yield line.index
    # What regularly stands beyond a page's links is the page's too, unless it is a sentence.
    for line in dropwhile(lambda line: line.wording is not Wording.LINKS, reversed(edge)):
        if line.form in regular and (line.wording or not ends_with_stop(line.text)):
            yield line.index


def _says_again(text: str, chapter: SourceChapter) -> bool:
    """Whether it is the chapter's numbered heading. A story may well open with its title."""
    heading = read_heading(text)
    if not (heading and heading.unit and chapter.heading):
        return False
    above = read_heading(shown(chapter.heading))
    if above and above.unit and above.rank < heading.rank:
        # Under its volume's heading, the chapter says its own for the first time.
        return _bare(shown(chapter.heading)).endswith(_bare(text))
    return _bare(text) in map(_bare, (shown(chapter.heading), chapter.title))


def _bare(heading: str) -> str:
    return "".join(undecorated(heading).split()).casefold()
