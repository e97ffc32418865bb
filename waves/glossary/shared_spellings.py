"""Makes related names agree: a surname is spelt alike in all who bear it.

林远舟 and 林长老 pool their votes for «Линь», while 凌长老 keeps «Лин».
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from config.languages import Pair
from waves.glossary.bank import Term
from waves.glossary.term_forms import words
from waves.language.folding import fold
from waves.language.korean_names import part_of
from waves.language.sounds import TRANSCRIBED, characters_of, likeness, sound
from waves.language.transcription.romanization import is_hepburn
from waves.language.words import Token, tokens


class SharedSpellings:
    """The weight behind each spelling of each part of a name, over all the terms that have it."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._weights: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._parts: dict[tuple[str, str], list[tuple[Token, Counter[str]]]] = {}

    def related(self, terms: Iterable[Term], sources: Iterable[str]) -> Iterable[Term]:
        """Leaves out, of a long serial's thousands, those that can share no part with these."""
        letters = set("".join(sources))
        by_letters = self._pair.source.code in ("zh", "ko") or not letters
        return (t for t in terms if not (by_letters and letters.isdisjoint(t.source)))

    def add(self, term: Term, weight: int) -> None:
        parts = [(token, self._weights[key]) for token, key in self._keys(term)]
        self._parts[term.source, term.target] = parts
        for token, weights in parts:
            weights[token.text] += weight

    def agreed(self, source: str, target: str) -> str:
        """A target that was added, with the weightiest spelling of each of its parts."""
        for token, weights in reversed(self._parts[source, target]):
            target = target[: token.start] + weights.most_common(1)[0][0] + target[token.end :]
        return target

    def contests(self, source: str, target: str) -> list[Counter[str]]:
        return [weights for _, weights in self._parts[source, target]]

    def _keys(self, term: Term) -> Iterator[tuple[Token, tuple[str, str]]]:
        for word in words(term, self._pair.target):
            text = word.token.text
            if word.name and text[0].isupper() and (key := self._key(text, term.source)):
                yield word.token, key

    def _key(self, word: str, source: str) -> tuple[str, str] | None:
        """What the word stands for, and what sets it apart from other right spellings of that."""
        language = self._pair.source
        if language.code == "zh":
            characters = characters_of(word, source)
            return (characters, "") if characters else None
        if language.code == "ko":
            syllables = part_of(word, source)
            return (syllables, "") if syllables else None
        if not language.space and word.isascii() and not is_hepburn(word):
            # A translated word has a capital too, and "Night" is not "Knight".
            return None
        if not language.space:
            # Kanji cannot be read by code, but names that sound the same are spelt the same.
            # Лин and Рин are the same in kana, and may be meant to differ.
            return sound(word, language.code), "л" if "л" in fold(word) else ""
        scores = [(likeness(token.text, word), token.text) for token in tokens(source)]
        score, original = max(scores, default=(0.0, ""))
        # A wife's or a family's form of a surname has an ending of its own.
        ending = word[-1] if word[-1] in "аяы" else ""
        return (original, ending) if score >= TRANSCRIBED else None
