"""What two sentences in different languages can be seen to share: everyday meanings, the sound of
names, figures and question marks. A sentence's cues are the bits of one integer."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_

from ahocorasick_rs import AhoCorasick, Implementation

from config.languages import Language, Pair
from config.words.everyday_meanings import vocabulary
from waves.language.folding import fold
from waves.language.sounds import consonants

_WORD = re.compile(r"[^\W\d_]+")
_NAME_OR_FIGURE = re.compile(r"[A-ZÀ-ÞА-ЯЁ][^\W\d_]+|[ァ-ヺー]{2,}|\d+|[?？]")
# Without spaces an entry also matches inside other words, so more of the meanings are stray.
_ENOUGH_MEANINGS, _LEAST_SHARED, _LEAST_SHARED_UNSPACED = 8, 0.25, 0.12


def cues(sources: Sequence[str], targets: Sequence[str], pair: Pair) -> tuple[list[int], list[int]]:
    """The cues of each source sentence, and of each sentence of the translation."""
    ours, theirs = ([_tokens(text) for text in side] for side in (sources, targets))
    # Any word has a capital at the start of a sentence, so only a sound on both sides is a name.
    shared = sorted(set().union(*ours) & set().union(*theirs) | {"?"})
    first = len(vocabulary(pair.source.code))
    bits = {token: 1 << first + index for index, token in enumerate(shared)}
    comparable = first and vocabulary(pair.target.code)

    def side(texts: Sequence[str], tokens: list[set[str]], language: Language) -> list[int]:
        return [
            sum(bits.get(token, 0) for token in own)
            | (meanings(text, language) if comparable else 0)
            for text, own in zip(texts, tokens, strict=True)
        ]

    return side(sources, ours, pair.source), side(targets, theirs, pair.target)


def unrelated(source: str, translation: str, pair: Pair) -> bool:
    """Whether both texts have many everyday meanings, and hardly any in common."""
    theirs = meanings(translation, pair.target)
    ours = meanings(source, pair.source) if theirs.bit_count() >= _ENOUGH_MEANINGS else 0
    fewer = min(ours.bit_count(), theirs.bit_count())
    least = _LEAST_SHARED if pair.source.space and pair.target.space else _LEAST_SHARED_UNSPACED
    return fewer >= _ENOUGH_MEANINGS and (ours & theirs).bit_count() < fewer * least


def meanings(text: str, language: Language) -> int:
    if language.space:
        return reduce(or_, filter(None, map(_word_reader(language), text.split())), 0)
    return _matched(fold(text), language)


@cache
def _word_reader(language: Language) -> Callable[[str], int]:
    """Most words of a book have come before, with the same marks around them."""

    @lru_cache(maxsize=1 << 16)
    def read(word: str) -> int:
        return _matched(f" {' '.join(_WORD.findall(fold(word)))} ", language)

    return read


def _matched(text: str, language: Language) -> int:
    matcher, bits = _matcher(language)
    return reduce(or_, map(bits.__getitem__, set(matcher.find_matches_as_strings(text, True))), 0)


def _tokens(text: str) -> set[str]:
    return set(filter(None, map(_token, _NAME_OR_FIGURE.findall(text))))


@lru_cache(maxsize=1 << 14)
def _token(word: str) -> str | None:
    if not word[0].isalpha():
        return unicodedata.normalize("NFKC", word)
    # What follows may be a case ending.
    return heard[:2] if len(heard := consonants(word, roughly=True)) > 1 else None


@cache
def _matcher(language: Language) -> tuple[AhoCorasick, dict[str, int]]:
    bits: dict[str, int] = defaultdict(int)
    for index, row in enumerate(vocabulary(language.code)):
        for entry in row:
            bits[" " + entry.replace(".", " ") if language.space else entry] |= 1 << index
    return AhoCorasick(list(bits), store_patterns=True, implementation=Implementation.DFA), bits
