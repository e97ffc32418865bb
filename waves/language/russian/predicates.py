"""The verbs and short adjectives that surely belong to a given subject, and the gender they show.

Nothing is parsed. A walk from the subject stops at the first word that could open another clause.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from waves.language.folding import fold
from waves.language.genders import FEMALE, MALE
from waves.language.marks import plain
from waves.language.russian.dictionary import GRAMMEMES, is_proper, parses
from waves.language.russian.narration import narration
from waves.language.russian.verb_agreement import LEAD_IN, declines, has_subject, tags

_TOKEN = re.compile(r"\w+(?:-\w+)*|[^\w\s]")
_I = re.compile(r"(?<![\w-])[яЯ](?![\w-])")
_LEAD_IN = re.compile(LEAD_IN)
_SUBORDINATING = re.compile(
    r"что|чтобы?|чем|чего|когда|если|как|пока|хотя|едва|будто|словно|поскольку|раз|ли|только"
    r"|где|куда|откуда|почему|зачем|сколько|кого|кому|кем|котор\w+|как(?:ой|ую|ие|им|ом)"
)
_GENDER_OF = {grammeme: gender for gender, grammeme in GRAMMEMES.items()}
# The dictionary has them as conjunctions, but they stand inside a clause.
_ASIDES = frozenset({"же", "ведь", "тоже", "также", "лишь", "только", "даже", "уж", "так", "едва"})
_LINKING = frozenset({"быть", "стать", "оказаться", "остаться", "казаться"})
# How many words may stand between «я» and its verb.
_REACH = 6


class Predicate(NamedTuple):
    subject: str
    word: str
    gender: str
    # From the subject to the word.
    text: str


def of_narrator(paragraph: str) -> Iterator[Predicate]:
    """«Я» has no other case, so the verb of its clause is its own."""
    words = _TOKEN.findall(narration(paragraph)) if _I.search(paragraph) else []
    for at, word in enumerate(words):
        if word in ("я", "Я") and not _is_compared(words, at):
            verb = _nearest(words, range(at + 1, len(words))[: _REACH + 1])
            behind = _nearest(words, range(at - 1, -1, -1)[:3])
            if behind is not None and (verb is None or _is_verb(words[behind])):
                verb = behind
            if verb is not None:
                yield from _shown("я", words, at, at + 1, _chained(words, verb, at + 1))


def of_characters(paragraph: str, genders: Mapping[str, str]) -> Iterator[Predicate]:
    """The subjects are names or titles in the nominative."""
    text = plain(paragraph)
    folded = fold(text)
    present = [(n, g) for n, g in genders.items() if (parts := _parts(n)) and parts[-1] in folded]
    return iter(_of_present(text, tuple(present)) if present else ())


# A paragraph is checked for the editor's hints and again for the report, mostly unchanged.
@lru_cache(maxsize=1 << 12)
def _of_present(text: str, present: tuple[tuple[str, str], ...]) -> Sequence[Predicate]:
    words, found = _TOKEN.findall(text), list[Predicate]()
    lower = tuple(fold(" ".join(words)).split(" "))
    for name, gender in present:
        start, parts = -1, _parts(name)
        for _ in range(lower.count(parts[0])):
            start = lower.index(parts[0], start + 1)
            end = start + len(parts)
            if lower[start:end] == parts and (words[start][0].isupper() or _is_title(name)):
                shown = _shown(name, words, start, end, _of_character(words, start, end, gender))
                found += (each for each in shown if each.gender != _binding_gender(name))
    return found


def _of_character(words: Sequence[str], start: int, end: int, gender: str) -> list[int]:
    opening = start - 1 if start and _LEAD_IN.fullmatch(words[start - 1]) else start
    # Only at the start of a clause is a name surely the subject: not in «взгляд Су Цин упал».
    if not opening or not words[opening - 1][0].isalnum():
        verb = _nearest(words, range(end, len(words))[:4], adverbs_only=True)
    else:
        verb = _nearest(words, range(start - 1, -1, -1)[:2], adverbs_only=True)
        if verb is None or not _is_speech_tag(words, verb):
            return []
        # In «сказал генерал Чжао» and «сказал глава стражи» it is only a part of the subject.
        if any(word[0].isupper() or _is(word, "NOUN") for word in words[end : end + 1]):
            return []
    if verb is None:
        return []
    name = " ".join(words[start:end])
    sure = _is_title(name) or declines(name, gender)
    rest = max(verb + 1, end)
    shown = _gender(words[verb])
    if not sure and has_subject(" ".join(words[rest : rest + 3]), shown or gender):
        return []
    if not sure and verb >= end and _is_linking(words[verb]) and _has_noun(words[rest:], shown):
        return []
    return list(_chained(words, verb, end))


def _is_speech_tag(words: Sequence[str], verb: int) -> bool:
    before = [word for word in words[max(verb - 3, 0) : verb] if not _is_adverb(word)]
    return _is_verb(words[verb]) and bool(before) and before[-1] in "—–-"


def _shown(
    subject: str, words: Sequence[str], start: int, end: int, places: Iterable[int]
) -> Iterator[Predicate]:
    for at in places:
        if gender := _gender(words[at]):
            text = " ".join(words[min(start, at) : max(end, at + 1)]).replace(" ,", ",")
            yield Predicate(subject, words[at], gender, text)


def _is_compared(words: Sequence[str], at: int) -> bool:
    """«Не хуже, чем я», «брат и я», «моё второе я»: the verb is not its own."""
    before = words[at - 1].lower() if at else ""
    joined = before in ("и", "или", "ни") and at > 1 and _is(words[at - 2], "NOUN", "NPRO")
    named = before.endswith(("ое", "оё", "ее", "его", "ого")) and "neut" in tags(before)[0]
    return joined or (named and _is(before, "ADJF"))


def _nearest(words: Sequence[str], places: range, *, adverbs_only: bool = False) -> int | None:
    """The first predicate on the way, unless the clause ends first."""
    # The words between are looked at last, since a guess at an unknown one is slow.
    for steps, at in enumerate(places):
        if not words[at][0].isalnum():
            break
        if _is_predicate(words[at]) and not (at > 0 and _is(words[at - 1], "PREP")):
            passed = (words[n] for n in places[:steps] if words[n - 1 : n + 1] != ["так", "и"])
            ends = (_ends_clause(w) or (adverbs_only and not _is_adverb(w)) for w in passed)
            return None if any(ends) else at
    return None


def _chained(words: Sequence[str], first: int, subject_end: int) -> Iterator[int]:
    """The first predicate, and what else its subject does or is: «встала и вышла», «была рада»."""
    yield first
    at = max(first + 1, subject_end)
    while at < len(words):
        word = words[at]
        if word in (",", "и"):
            verb = _nearest(words, range(at + 1, len(words))[:3], adverbs_only=True)
            if verb is None or not _is_verb(words[verb]):
                return
            # «Я обернулась, раздался крик». After a comma only a verb like the last one is sure.
            if _has_noun(words[verb + 1 :], _gender(words[verb]), nominative_only=word == "и"):
                return
            if word == "," and (_is_subordinate(words, first) or not _goes_on(words[verb + 1 :])):
                return
            yield (at := verb)
        elif _ends_clause(word) or _is_verb(word):
            return
        elif _gender(word) and any(map(_is_linking, words[max(at - 3, 0) : at])):
            yield at
        at += 1


def _is_subordinate(words: Sequence[str], at: int) -> bool:
    """After such a clause the main one goes on: «Она, видя, что я встал, подошла и села»."""
    clause = takewhile(lambda word: word[0].isalnum(), reversed(words[:at]))
    return any(_SUBORDINATING.fullmatch(word.lower()) for word in clause)


def _goes_on(rest: Sequence[str]) -> bool:
    """Whether «и» and a verb close the list, which makes it one subject's."""
    listed = list(takewhile(lambda word: word[0].isalnum() or word == ",", rest))
    return any(
        word == "и" and listed[at - 1 : at] != [","] and _is_verb(listed[at + 1])
        for at, word in enumerate(listed[:-1])
    )


def _has_noun(rest: Sequence[str], gender: str | None, *, nominative_only: bool = False) -> bool:
    """Whether the clause has a word that could be the subject of a verb of that gender."""
    governed = False
    for word in takewhile(lambda word: not _ends_clause(word) or _is(word, "NPRO"), rest):
        # The dictionary also has «к» and «в» as abbreviated nouns.
        readings = [] if _is(word, "PREP") else tags(word.lower())[:4]
        nouns = [tag for tag in readings if tag.POS in ("NOUN", "NPRO")]
        fits = any(
            tag.case == "nomn" and _GENDER_OF.get(tag.gender, gender) == gender for tag in nouns
        )
        excused = governed or (nominative_only and any(tag.case == "accs" for tag in nouns))
        if not excused and (fits or (word[0].isupper() and not parses(word.lower()))):
            return True
        governed = _is(word, "PREP") or (governed and not nouns)
    return False


def _is(word: str, *parts_of_speech: str) -> bool:
    return word[0].isalpha() and tags(word.lower())[0].POS in parts_of_speech


@lru_cache(maxsize=1 << 15)
def _ends_clause(word: str) -> bool:
    if not word[0].isalnum():
        return True
    tag = tags(word.lower())[0]
    return word.lower() not in _ASIDES and (
        tag.POS == "CONJ" or (tag.POS == "NPRO" and tag.case == "nomn" and tag.person is not None)
    )


@lru_cache(maxsize=1 << 15)
def _is_adverb(word: str) -> bool:
    """Or another small word that cannot be a subject."""
    if not word.isalpha() or not word.islower():
        return False
    tag = tags(word)[0]
    oblique = tag.POS == "NPRO" and tag.case != "nomn"
    return oblique or word in _ASIDES or tag.POS in ("ADVB", "PRCL") or {"ADJS", "neut"} in tag


def _is_verb(word: str) -> bool:
    # «Я было пошла» has a particle.
    return word != "было" and bool(parses(word.lower())) and _is(word, "VERB")


@lru_cache(maxsize=1 << 15)
def _is_predicate(word: str) -> bool:
    return _is_verb(word) or _gender(word) is not None


def _is_linking(word: str) -> bool:
    return any(parse.normal_form in _LINKING for parse in parses(word.lower())[:1])


@lru_cache(maxsize=1 << 15)
def _gender(word: str) -> str | None:
    """Of a past tense or a short form. A capital in mid-sentence makes a name of «Мила»."""
    readings = [parse.tag for parse in parses(word)] if word.islower() else []
    if not readings or readings[0].POS not in ("VERB", "ADJS", "PRTS"):
        return None
    if readings[0].POS != "VERB" and any(tag.POS in ("NOUN", "ADVB", "GRND") for tag in readings):
        return None
    return _GENDER_OF.get(readings[0].gender)


@lru_cache(maxsize=1 << 13)
def _parts(name: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(fold(name)))


@lru_cache(maxsize=1 << 13)
def _is_title(name: str) -> bool:
    """Whether it begins with a common word for a being, or an adjective: not «Вера» or «Линь»."""
    first, *rest = name.lower().split()
    readings = parses(first)
    named = any("Name" in parse.tag for parse in readings) or (len(first) < 5 and name.istitle())
    return not named and any(
        not is_proper(parse)
        and ({"NOUN", "anim", "nomn"} in parse.tag or (rest and {"ADJF", "nomn"} in parse.tag))
        for parse in readings
    )


@lru_cache(maxsize=1 << 13)
def _binding_gender(name: str) -> str | None:
    """«Черепаха сказала» is right even of a male, while «генерал» may go with either gender."""
    nouns = (
        [parse.tag for parse in parses(word) if {"NOUN", "nomn", "sing"} in parse.tag]
        for word in name.split()
        if word.islower()
    )
    head = next(filter(None, nouns), [])
    if head and all(tag.gender == "femn" and "ms-f" not in tag for tag in head):
        return FEMALE
    return MALE if head and all({"masc", "inan"} in tag for tag in head) else None
