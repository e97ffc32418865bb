"""Tells verse, scene breaks, inner headings and notes from prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

import regex

from config.languages import Language
from config.layout import one_of
from config.words.narrative import Narrative, narrative
from waves.book import Kind, SourceChapter
from waves.language.marks import plain
from waves.language.scripts import has_words
from waves.language.sentences import is_finished, last_mark
from waves.language.sizes import columns

_ORNAMENTS = r"*＊◇◆■□○●◎☆★※#＃═=＝~～〜—―─━_＿·•∙⁂❖✦✧♦◊§†▲△▼▽♪+＋×－-"
_BREAK = regex.compile(rf"(?:[\s{_ORNAMENTS}])+|(?:\. ?){{7,}}|o0o|oOo|[xX]{{3,}}")
_ORNAMENT_RUN = regex.compile(rf"[\s{_ORNAMENTS}]+")
_SECTION = re.compile(r"[(（§]?\s?(?:\d{1,2}|[IVX]{1,5}|[一二三四五六七八九十]{1,3})[)）.、]?")
_SITE = regex.compile(one_of("site"))
_FOOTNOTE = re.compile(r"[\[〔【]\d{1,3}[\]〕】]|[①-⑳]")
_ATTRIBUTION = re.compile(r"(?:——|――|──|--|—)\s?[^\s，。！？,!?][^，。！？!?]{1,40}(?<![.…])")
_HAN_CLAUSE = regex.compile(r"\p{Han}+")
_NOT_VERSE = re.compile(r"[\d:：【\[=|]")

# These lengths are in columns, where a CJK character takes two.
_VERSE_LINE = 64
_EPIGRAPH_LINE = 240
_NOTE_LINE = 400
# In paragraphs.
_LEAST_STANZA = 3
_LONGEST_SIGNED, _LONGEST_EPIGRAPH = 4, 16
_LONGEST_AFTERWORD = 40


def paragraph_kinds(source: SourceChapter, language: Language) -> list[Kind]:
    """What the file says of each paragraph, and otherwise what its text suggests."""
    words = narrative(language.code)
    texts = [plain(text) for text in source.paragraphs]
    kinds = [source.kinds.get(n) or _alone(text, words) for n, text in enumerate(texts)]

    def mark(indexes: Iterator[int] | range, kind: Kind) -> None:
        for index in indexes:
            if kinds[index] is Kind.PROSE:
                kinds[index] = kind

    if not source.paratext:
        opening = _opening_notes(texts, kinds, words)
        if source.heading and not opening:
            opening = _epigraph(texts, source.gaps, language)
        mark(range(opening), Kind.NOTE)
        mark(range(max(_closing_notes(texts, words), opening), len(texts)), Kind.NOTE)
        mark(
            _verse([t if k is Kind.PROSE else "" for t, k in zip(texts, kinds, strict=True)]),
            Kind.VERSE,
        )
    return kinds


def author_notes(source: SourceChapter, language: Language) -> list[int]:
    """The paragraphs at a chapter's edges in which the author addresses the readers. An epigraph
    or a footnote is none, and nor is a line that only speaks of a site."""
    if source.paratext:
        return []
    words = narrative(language.code)
    texts = [plain(text) for text in source.paragraphs]
    kinds = [source.kinds.get(n) or _alone(text, words) for n, text in enumerate(texts)]
    opening = range(_opening_notes(texts, kinds, words))
    closing = range(max(_closing_notes(texts, words), len(opening)), len(texts))
    found = [n for n in opening if _opens_note(texts[n], words)]
    found += dropwhile(lambda n: not _opens_note(texts[n], words), closing)
    return [n for n in found if kinds[n] is not Kind.FIXED and not _FOOTNOTE.match(texts[n])]


def _alone(text: str, words: Narrative) -> Kind:
    if len(text) > 120 or text.endswith(("。", "”", "」")):
        return Kind.PROSE
    if _BREAK.fullmatch(text) or words.dividers.fullmatch(_ORNAMENT_RUN.sub("", text)):
        return Kind.BREAK
    return (
        Kind.HEADING if _SECTION.fullmatch(text) or words.sections.fullmatch(text) else Kind.PROSE
    )


def _opens_note(text: str, words: Narrative) -> bool:
    return words.notes.match(text[:200].lstrip("(（[【※*—-= ")) is not None


def _is_note(text: str, words: Narrative) -> bool:
    if _opens_note(text, words):
        return True
    # A character may well speak of a web site, but not often at a chapter's very edge.
    return len(text) < 120 and text[:1] not in '“「"—' and _SITE.search(text) is not None


def _opening_notes(texts: Sequence[str], kinds: Sequence[Kind], words: Narrative) -> int:
    """How many paragraphs at the start are not the story yet."""
    count = 0
    for index, text in enumerate(texts[:-1]):
        if _is_note(text, words):
            count = index + 1
        elif kinds[index] is Kind.PROSE:
            break
    return count


def _epigraph(texts: Sequence[str], gaps: frozenset[int], language: Language) -> int:
    """How many paragraphs it takes, up to the name of its author."""
    longest = 0
    for index, text in enumerate(texts[: min(_LONGEST_EPIGRAPH, len(texts) - 1)]):
        if columns(text) > _EPIGRAPH_LINE:
            break
        after = texts[index + 1]
        # Where dashes open speech, a neighbour has one too.
        spoken = any(other[:1] in "—-" for other in (texts[index - 1], after))
        signed = index <= _LONGEST_SIGNED and not spoken and _ATTRIBUTION.fullmatch(text)
        # With no dash, only the blank line and the long paragraph after a short name tell.
        named = language.space and index + 1 in gaps and len(text.split()) <= 3
        if index and (signed or (named and text[0].isupper() and len(after) > 2 * longest)):
            return index + 1
        longest = max(longest, len(text))
    return 0


def _closing_notes(texts: Sequence[str], words: Narrative) -> int:
    """Where the story has ended. An author's remarks run on to the end of the chapter, so they
    are believed only in its last third; a site's line or a footnote speaks for itself alone."""
    start = len(texts)
    room = sum(map(len, texts)) // 3
    for index in range(len(texts) - 1, max(len(texts) - _LONGEST_AFTERWORD, 0), -1):
        text = texts[index]
        room -= len(text)
        alone = _BREAK.fullmatch(text) or _FOOTNOTE.match(text) or _is_note(text, words)
        if start == index + 1 and alone:
            start = index
        elif room < 0 or columns(text) > _NOTE_LINE:
            break
        elif _opens_note(text, words):
            start = index
    return start


def _verse(texts: Sequence[str]) -> Iterator[int]:
    for metre, group in groupby(range(len(texts)), lambda index: _metre(texts[index])):
        lines = list(group)
        if metre and sum(len(texts[index]) for index in lines) >= 4 * metre:
            yield from lines
    for short, group in groupby(range(len(texts)), lambda index: _is_short(texts[index])):
        if short:
            yield from _stanzas(list(group), texts)


def _metre(text: str) -> int:
    """The length of the lines of a Chinese poem, if all the clauses have it."""
    if not 10 < len(text) < 140 or not {text[5], text[7]} & set("，,"):
        return 0
    lengths = set(map(len, _HAN_CLAUSE.findall(text)))
    return lengths.pop() if lengths in ({5}, {7}) else 0


def _is_short(text: str) -> bool:
    return 0 < len(text) <= _VERSE_LINE and columns(text) <= _VERSE_LINE


def _stanzas(lines: Sequence[int], texts: Sequence[str]) -> Iterator[int]:
    """Among short lines, the stretches in which sentences keep running over the line ends."""
    stretches: list[list[int]] = []
    for index in lines:
        if _runs_on(texts[index]):
            if not stretches or index - stretches[-1][-1] > 3:
                stretches.append([])
            stretches[-1].append(index)
    for stretch in stretches:
        block = range(stretch[0], min(stretch[-1] + 1, lines[-1]) + 1)
        if len(block) >= _LEAST_STANZA and len(stretch) > 1 and 2 * len(stretch) >= len(block):
            yield from block


def _runs_on(line: str) -> bool:
    if is_finished(line) or last_mark(line) != line[-1] or line[-1] in "—―─～~":
        return False
    return has_words(line) and not _NOT_VERSE.search(line)
