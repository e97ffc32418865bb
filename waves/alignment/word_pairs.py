"""Learns which words answer each other, from paragraphs that are known to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from config.languages import Language
from waves.language.stems import stems

# These bound the time, however long the book is.
_MOST_EXAMPLES, _MOST_WORDS, _MOST_PAIRS = 2000, 2000, 800
# Two meetings may both be mistakes of the first round, which the pair would then confirm.
_FEWEST_MEETINGS = 3
# The correlation at which two words are a pair.
_LEAST_CORRELATION = 0.5


def words(text: str, language: Language) -> set[str]:
    """Where there are no spaces, a word may be one character or two."""
    found = set(stems(text, language))
    return found if language.space else found.union(*found)


def word_pairs(examples: Sequence[tuple[set[str], set[str]]]) -> list[tuple[str, str]]:
    """The surest first. No word is in two of them."""
    examples = examples[:: len(examples) // _MOST_EXAMPLES + 1]
    (ours, left), (theirs, right) = (_presence([each[n] for each in examples]) for n in (0, 1))
    total, together = len(examples), left.T @ right
    rows, columns = np.nonzero(together >= _FEWEST_MEETINGS)
    a, b, both = left.sum(axis=0)[rows], right.sum(axis=0)[columns], together[rows, columns]
    correlation = (total * both - a * b) / np.sqrt(a * b * (total - a) * (total - b) + 1)
    likely = np.flatnonzero(correlation >= _LEAST_CORRELATION)
    pairs: dict[str, str] = {}
    taken: set[str] = set()
    for at in likely[np.argsort(-correlation[likely], kind="stable")]:
        word, answer = ours[rows[at]], theirs[columns[at]]
        if word not in pairs and answer not in taken:
            pairs[word] = answer
            taken.add(answer)
    return list(pairs.items())[:_MOST_PAIRS]


def as_cues(texts: Iterable[set[str]], vocabulary: Sequence[str], first_bit: int) -> list[int]:
    bits = {word: 1 << bit for bit, word in enumerate(vocabulary, first_bit)}
    known = set(bits)
    return [sum(map(bits.__getitem__, text & known)) for text in texts]


def _presence(texts: Sequence[set[str]]) -> tuple[list[str], NDArray[np.float32]]:
    """The commonest words, and a row for each text that says which of them it has."""
    counts = Counter(chain.from_iterable(texts))
    met = (word for word, count in counts.items() if count >= _FEWEST_MEETINGS)
    common = sorted(met, key=lambda word: (-counts[word], word))[:_MOST_WORDS]
    columns = {word: column for column, word in enumerate(common)}
    present = np.zeros((len(texts), len(common)), np.float32)
    for row, text in enumerate(texts):
        present[row, [columns[word] for word in text if word in columns]] = 1
    return common, present
