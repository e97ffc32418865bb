"""Pairs a name in a draft with what the source has for it: by sound, or by keeping company."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import add

import regex
from ahocorasick_rs import AhoCorasick

from config.words.people import listed
from waves.language.korean_names import transcribes
from waves.language.russian.declension import nominatives
from waves.language.russian.parts_of_speech import RELATIONAL_ADJECTIVE
from waves.language.sounds import TRANSCRIBED, characters_of, likeness_from, sound
from waves.language.transcription.palladius import sounds_chinese
from waves.language.transcription.systems import transcribe
from waves.language.word_edges import hangul_stems

# A pair must share this many segments, and this part of the segments that have either (Dice).
_FEWEST_SHARED, _LEAST_DICE = 3, 0.7
# If something else keeps company with the name almost as well, neither is taken.
_LEAD = 0.1
_SAMPLE, _MOST_CANDIDATES, _LONGEST = 12, 24, 7

_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}+(?:\p{Lu}\p{Ll}+)?\b")
_PINYIN = regex.compile(r"[\p{Latin} ]+")
_KATAKANA = regex.compile(r"[\p{Katakana}ー]{2,}")
_IDEOGRAPHS = regex.compile(r"[\p{Han}\p{Katakana}ー·・]+")


def by_sound(name: str, source: str, code: str) -> Iterator[tuple[str, str]]:
    """Pieces of the source, each with the words of the name that transcribe it."""
    words = name.split()
    if find := {"zh": _in_chinese, "ko": _in_korean}.get(code):
        while words:
            for size in (2, 1):
                part = " ".join(words[:size])
                if characters := find(part, source):
                    yield characters, part
                    break
            words = words[size:]
        return
    originals = _originals(source, code)
    pieces = []
    for word in words:
        scores = [(_transcribes(word, spelt, code), piece) for piece, spelt in originals]
        score, piece = max(scores, default=(0.0, ""))
        if score >= TRANSCRIBED:
            pieces.append(piece)
            yield piece, word
    if len(pieces) == len(words) > 1:
        yield from ((whole, name) for joint in " ・" if (whole := joint.join(pieces)) in source)


def _in_chinese(name: str, source: str) -> str | None:
    """One character is too often a common word, so it is not looked for."""
    for guess in _chinese_guesses(name):
        if (characters := characters_of(guess, source)) and len(characters) > 1:
            return characters
    return None


def _in_korean(name: str, source: str) -> str | None:
    """Nor is one syllable. The shortest reading of a word goes first, or a case would be taken for
    a particle: Доюна is not 도윤아."""
    lead, space, last = name.rpartition(" ")
    guesses = [lead + space + each for each in nominatives(last)]
    stems = (stem for stem in hangul_stems(source) if len(stem) > 1)
    return next((stem for stem in stems if any(transcribes(g, stem) for g in guesses)), None)


@lru_cache(maxsize=16384)
def _chinese_guesses(name: str) -> list[str]:
    if _PINYIN.fullmatch(name):
        return [name]
    lead, space, last = name.rpartition(" ")
    if not all(map(sounds_chinese, lead.split())):
        return []
    guesses = (lead + space + each for each in nominatives(last) if sounds_chinese(each))
    return list({sound(guess, "zh"): guess for guess in guesses}.values())


@lru_cache(maxsize=4)
def _originals(source: str, code: str) -> list[tuple[str, str]]:
    """The words that could be names, each with its spelling in letters."""
    if code == "ja":
        return [(word, _kana(word)) for word in dict.fromkeys(_KATAKANA.findall(source))]
    return [(word, word) for word in dict.fromkeys(_CAPITALISED.findall(source))]


@lru_cache(maxsize=16384)
def _kana(word: str) -> str:
    return transcribe(word, "polivanov") or ""


@lru_cache(maxsize=65536)
def _transcribes(word: str, original: str, code: str) -> float:
    spelt, guesses = sound(original, code), [sound(guess, code) for guess in nominatives(word)]
    if len(spelt) < 3:
        return float(bool(spelt) and spelt in guesses)
    if RELATIONAL_ADJECTIVE.search(word) and "ск" not in spelt:
        return 0.0
    # Most pairs share too few letters to be worth measuring.
    if 2 * len(set(spelt) & set(guesses[0])) < len(set(spelt)):
        return 0.0
    return max(likeness_from(TRANSCRIBED, spelt, guess) for guess in guesses)


def by_company(
    places: Mapping[str, Sequence[int]],
    sources: Sequence[str],
    source_names: Sequence[Collection[str]] | None,
) -> dict[str, str]:
    """For each name, given the segments that have it, the piece of source that goes with it.

    A script without capitals has no `source_names`, and any few characters may be one.
    """
    wanted = {}
    # Names that keep each other company have the same sample.
    shared_pieces = lru_cache(maxsize=16)(_shared_pieces)
    for name, segments in places.items():
        if len(segments) >= _FEWEST_SHARED + (source_names is None):
            sample = segments[:: -(-len(segments) // _SAMPLE)]
            least = 0.6 * len(sample)
            if source_names:
                counts = Counter(piece for n in sample for piece in source_names[n])
            else:
                counts = shared_pieces(tuple(sources[n] for n in sample), least)
            often = [piece for piece, count in counts.items() if count >= least]
            often.sort(key=lambda piece: (-counts[piece], -len(piece), piece))
            wanted[name] = often[:_MOST_CANDIDATES]
    pieces = sorted({piece for each in wanted.values() for piece in each})
    matcher = AhoCorasick(pieces, store_patterns=True)
    had = source_names or (matcher.find_matches_as_strings(source, True) for source in sources)
    totals = Counter(chain.from_iterable(map(set, had)) if pieces else ())
    claims = defaultdict(list)
    for name, candidates in wanted.items():
        scores = []
        for piece in candidates:
            shared = sum(piece in (source_names or sources)[n] for n in places[name])
            scores.append((2 * shared / (totals[piece] + len(places[name])), len(piece), piece))
        if best := _clear_winner(scores):
            claims[best[2]].append((best[0], 0, name))
    winners = {piece: _clear_winner(names) for piece, names in claims.items()}
    return {winner[2]: piece for piece, winner in winners.items() if winner}


def _clear_winner(scores: Sequence[tuple[float, int, str]]) -> tuple[float, int, str] | None:
    """The best, unless another that is no part or extension of it comes close."""
    best = max(scores, default=(0.0, 0, ""))
    rivals = (s for s, _, text in scores if text not in best[2] and best[2] not in text)
    return best if best[0] >= max(_LEAST_DICE, max(rivals, default=0) + _LEAD) else None


def _shared_pieces(texts: Sequence[str], least: float) -> Counter[str]:
    """What could be a name in that many of the texts. Only a shared piece is made longer."""
    texts, spare = sorted(texts, key=len), len(texts) - math.ceil(least)
    # What at most `spare` texts lack is in one of any `spare + 1`, so only the shortest are cut up.
    cut_up = (set(map(add, text, text[1:])) for text in texts[: spare + 1])
    counts = _still_shared(Counter(chain.from_iterable(cut_up)), texts, spare + 1, spare)
    found: Counter[str] = Counter()
    sticky = listed("zh", "beside_names")
    for _ in range(2, _LONGEST + 1):
        kept = {piece: n for piece, n in counts.items() if _IDEOGRAPHS.fullmatch(piece)}
        found.update({p: n for p, n in kept.items() if sticky.isdisjoint((p[0], p[-1]))})
        endings = defaultdict(list)
        for piece in kept:
            endings[piece[:-1]].append(piece[-1])
        longer = {piece + last: 0 for piece in kept for last in endings.get(piece[1:], ())}
        counts = _still_shared(longer, texts, 0, spare)
    return found


def _still_shared(
    counts: dict[str, int], texts: Sequence[str], counted: int, spare: int
) -> dict[str, int]:
    """Counts on through the texts, and drops each piece that more than `spare` of them lack."""
    for seen, text in enumerate(texts[counted:] if counts else (), counted + 1):
        due = seen - spare
        counts = {p: n for p, had in counts.items() if (n := had + (p in text)) >= due}
    return counts
