"""Finds the places where a chapter's words and names change most.

This is TextTiling in integers. It is too unsure to declare a scene, so it only ranks cuts.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import isqrt
from operator import add, or_

import regex

from config.languages import Language
from config.words.narrative import narrative

_SCALE = 1000
# The predicted tokens compared on each side, and the most blocks that are taken to reach them.
_WINDOW, _MOST_BLOCKS = 300, 8
# How many places away a valley's rims are looked for.
_RIM = 4
_LEAST_MENTIONS = 3
# The first letters of a word stand for its stem. Short words are mostly grammar.
_STEM = regex.compile(r"\b\p{L}{4,5}")


def valleys(blocks: Sequence[str], sizes: Sequence[int], language: Language) -> dict[int, int]:
    """By the index of the block after it, how deep each deep valley is, in tenths of a standard
    deviation past the first."""
    if len(blocks) <= _RIM:
        return {}
    words = [_features(block, language) for block in blocks]
    names = _names(blocks, language)
    scores = []
    for index in range(1, len(blocks)):
        start = index - _reach(sizes[max(index - _MOST_BLOCKS, 0) : index][::-1])
        end = index + _reach(sizes[index : index + _MOST_BLOCKS])
        # Names are few, so their overlap swings widely.
        scores.append(4 * _cosine(words, start, index, end) + _cosine(names, start, index, end))
    depths = [
        max(scores[max(n - _RIM, 0) : n + 1]) + max(scores[n : n + _RIM + 1]) - 2 * score
        for n, score in enumerate(scores)
    ]
    mean = sum(depths) // len(depths)
    deviation = isqrt(sum((depth - mean) ** 2 for depth in depths) // len(depths))
    return {
        n + 1: 10 * (depth - mean) // deviation - 10
        for n, depth in enumerate(depths)
        if deviation and depth >= mean + deviation
    }


def _features(text: str, language: Language) -> set[str]:
    if language.space:
        return set(_STEM.findall(text.lower(), concurrent=False))
    return set(map(add, text, text[1:]))


def _names(blocks: Sequence[str], language: Language) -> list[set[str]]:
    """They come from the chapter alone, so that a change to the glossary moves no cut."""
    pattern = narrative(language.code).names
    mentions = [pattern.findall(block, concurrent=False) for block in blocks]
    counts = Counter(name for block in mentions for name in block)
    return [{name for name in block if counts[name] >= _LEAST_MENTIONS} for block in mentions]


def _reach(sizes: Sequence[int]) -> int:
    total = 0
    for count, size in enumerate(sizes, 1):
        total += size
        if total >= _WINDOW:
            return count
    return len(sizes)


def _cosine(features: Sequence[set[str]], start: int, middle: int, end: int) -> int:
    left, right = reduce(or_, features[start:middle]), reduce(or_, features[middle:end])
    return _SCALE * len(left & right) // max(isqrt(len(left) * len(right)), 1)
