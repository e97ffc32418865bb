"""Aligns a book with its translation: by chapter, and then by paragraph.

The first round goes by lengths, punctuation, figures, everyday words and the sound of names. What
it finds shows the translator's own words and habits, and the second round goes by those too.
"""

from collections.abc import Sequence

import numpy as np

from config.languages import Pair
from waves.alignment.chapters import matches
from waves.alignment.comparison import Comparison, Match, Side, Text
from waves.alignment.evidence import Units, union
from waves.alignment.path import Link
from waves.alignment.word_pairs import as_cues, word_pairs, words
from waves.checks.shared_words import cues
from waves.chunking.speech import Speech, speech_in
from waves.language.scripts import has_words
from waves.language.sentences import last_mark
from waves.language.sizes import expected_length

# The kinds of a paragraph's end.
_ENDS = (".。．｡", "?？", "!！", "…", ":：,，", "]】")
_ENDING = {mark: kind for kind, marks in enumerate(_ENDS, 1) for mark in marks}


def align(source: Sequence[Text], target: Sequence[Text], pair: Pair) -> list[Match]:
    """Every chapter of the translation is in one match, in order. No text may be empty."""
    left, right = ([line for each in side for line in each.paragraphs] for side in (source, target))
    known = cues(left, right, pair)
    # What one text never has says nothing of any paragraph.
    shared = union(known[0]) & union(known[1])
    ours = Side(source, _units(left, known[0], shared, [expected_length(t, pair) for t in left]))
    theirs = Side(target, _units(right, known[1], shared, list(map(len, right))))
    first = Comparison(ours, theirs)
    found = matches(first)
    links = [link for match in found for link in first.in_book(match)]
    if not links:
        return found

    our_words = [words(text, pair.source) for text in left]
    their_words = [words(text, pair.target) for text in right]
    sure = (link for link in links if link.shape == (1, 1) and link.score > 0)
    pairs = word_pairs([(our_words[each.source[0]], their_words[each.target[0]]) for each in sure])
    ours = ours.with_cues(as_cues(our_words, [word for word, _ in pairs], first.width))
    theirs = theirs.with_cues(as_cues(their_words, [word for _, word in pairs], first.width))
    return matches(Comparison(ours, theirs, links))


def align_paragraphs(source: Sequence[str], target: Sequence[str], pair: Pair) -> Sequence[Link]:
    """For two texts that are known to belong together."""
    return align([Text(source, 1)], [Text(target, 1)], pair)[0].links


def _units(
    texts: Sequence[str], known: Sequence[int], shared: int, lengths: Sequence[float]
) -> Units:
    speech = list(map(speech_in, texts))
    edges = [
        (_opening(text, said), _ending(text)) for text, said in zip(texts, speech, strict=True)
    ]
    marked = [(bits & shared) << 1 | bool(said) for bits, said in zip(known, speech, strict=True)]
    return Units(np.array(lengths, float).clip(1), marked, np.array(edges))


def _opening(text: str, speech: Speech) -> int:
    """Narration, speech, or an ornament."""
    return int(Speech.OPENS in speech) if has_words(text) else 2


def _ending(text: str) -> int:
    return _ENDING.get(last_mark(text.replace("...", "…")), 0)
