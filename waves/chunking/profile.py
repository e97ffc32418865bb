"""How a book is laid out, and where a chapter departs from that."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from config.languages import Language, Pair
from waves.book import Kind, SourceChapter
from waves.chunking.paragraph_kinds import paragraph_kinds
from waves.chunking.speech import speech_in
from waves.language.marks import plain
from waves.language.sentences import sentences

_T = TypeVar("_T")

_SAMPLED_CHAPTERS = 40
_SAMPLED_PARAGRAPHS = 60
# With fewer paragraphs than this, a share says little: it sets no habit, and overturns none.
_ENOUGH_TO_SET, _ENOUGH_TO_FLIP = 6, 20
# The percentage from which each habit holds, and how far past it a chapter must be to differ from
# its book.
_LINE_PER_SENTENCE, _LINE_MARGIN = 65, 25
_GAPS_ARE_NOISE, _GAP_MARGIN = 12, 8
# A paragraph longer than this is not a line, however few stops it has.
_LONGEST_LINE = 200


class Profile(BaseModel):
    """The shares are percentages of paragraphs."""

    model_config = ConfigDict(frozen=True)

    # Of narration only, since speech is short in any book.
    one_sentence: int = 0
    dialogue: int = 0
    gaps: int = 0
    # The ornaments between scenes, commonest first.
    separators: tuple[str, ...] = ()
    line_per_sentence: bool = False
    # Extra blank lines are so common that they are only there for the eye.
    gaps_are_noise: bool = False

    def flips(self, book: "Profile") -> bool:
        # A chapter with no extra blank lines takes no side on them.
        gaps_differ = self.gaps > 0 and self.gaps_are_noise != book.gaps_are_noise
        return gaps_differ or self.line_per_sentence != book.line_per_sentence


def book_profile(chapters: Sequence[SourceChapter], pair: Pair) -> Profile:
    """The median of chapters spread over the story."""
    story = [each for each in chapters if each.paragraphs and not each.paratext]
    profiles = [
        chapter_profile(chapter, paragraph_kinds(chapter, pair.source), pair.source, None)
        for chapter in _spread(story, _SAMPLED_CHAPTERS)
    ] or [Profile()]
    separators = Counter(mark for profile in profiles for mark in profile.separators)
    return Profile(
        one_sentence=median_low(profile.one_sentence for profile in profiles),
        dialogue=median_low(profile.dialogue for profile in profiles),
        gaps=median_low(profile.gaps for profile in profiles),
        separators=tuple(mark for mark, _ in separators.most_common(5)),
        line_per_sentence=median_low(profile.line_per_sentence for profile in profiles),
        gaps_are_noise=median_low(profile.gaps_are_noise for profile in profiles),
    )


def chapter_profile(
    source: SourceChapter, kinds: Sequence[Kind], language: Language, book: Profile | None
) -> Profile:
    """A chapter keeps its book's habits unless it clearly has others."""
    prose = [index for index, kind in enumerate(kinds) if kind is Kind.PROSE]
    sample = [plain(source.paragraphs[index]) for index in _spread(prose, _SAMPLED_PARAGRAPHS)]
    narration = [text for text in sample if not speech_in(text)]
    lines = sum(
        len(text) <= _LONGEST_LINE and len(sentences(text, language)) == 1 for text in narration
    )
    one_sentence = _percent(lines, len(narration))
    gaps = _percent(len(source.gaps.intersection(prose)), len(prose))
    breaks = (t for t, kind in zip(source.paragraphs, kinds, strict=True) if kind is Kind.BREAK)
    separators = Counter("".join(plain(text).split())[:3] for text in breaks)
    return Profile(
        one_sentence=one_sentence,
        dialogue=_percent(len(sample) - len(narration), len(sample)),
        gaps=gaps,
        separators=tuple(mark for mark, _ in separators.most_common(5)),
        line_per_sentence=_holds(
            one_sentence - _LINE_PER_SENTENCE,
            _LINE_MARGIN,
            len(narration),
            book.line_per_sentence if book else None,
        ),
        gaps_are_noise=_holds(
            gaps - _GAPS_ARE_NOISE, _GAP_MARGIN, len(prose), book.gaps_are_noise if book else None
        ),
    )


def gaps_are_rare(profile: Profile) -> bool:
    """By the chapter's own count, whatever its book does."""
    return profile.gaps < _GAPS_ARE_NOISE


def _holds(excess: int, margin: int, paragraphs: int, in_book: bool | None) -> bool:
    if in_book is None:
        return excess >= 0 and paragraphs >= _ENOUGH_TO_SET
    return excess > 0 if abs(excess) >= margin and paragraphs >= _ENOUGH_TO_FLIP else in_book


def _percent(part: int, whole: int) -> int:
    return 100 * part // max(whole, 1)


def _spread(items: Sequence[_T], most: int) -> Sequence[_T]:
    return items[:: len(items) // most + 1]
