"""The declension of a Russian word that no dictionary has, forwards and backwards.

One table of paradigms gives both the forms of a nominative and the nominatives of a form, so what
is generated is always recognised. A name does not show its paradigm (Зорбца, but Лопеца), so it has
the forms of every one that fits.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from waves.language.folding import fold
from waves.language.genders import FEMALE, GENDERS, MALE
from waves.language.russian.dictionary import is_standard
from waves.language.words import Table

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
# The slots of a table are the six cases in the singular, the same in the plural, then the forms of
# an adjective made from the word.
NOUN_SLOTS = 2 * len(CASES)
NO_FORMS: Table = ((),) * len(CASES)
VOWELS = "аеёиоуыэюя"


class Paradigm(NamedTuple):
    genders: tuple[str, ...]
    # How the folded stem ends.
    stem: re.Pattern[str]
    # An accusative's first ending is for what is alive, since a name does not say if it is.
    endings: Table
    # How unlikely it is for a name. 1 is a slight doubt.
    cost: float


def _paradigm(genders: tuple[str, ...], stem: str, endings: str, cost: float) -> Paradigm:
    slots = tuple(tuple(slot.replace("-", "").split("/")) for slot in endings.split())
    return Paradigm(genders, re.compile(f"(?:{stem})$"), (slots + NO_FORMS)[:NOUN_SLOTS], cost)


_HIS, _HERS = (MALE,), (FEMALE,)
_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
_FAMILY = "..(?:[ое]в|[иы]н)"
_FLEETING = "ец ца цу ца/ец цом/цем це цы цов/цев цам цов/цев/цы цами цах"
# Where several fit, the earlier one's form is written, unless the text shows another.
_PARADIGMS = (
    _paradigm(_HIS, _FAMILY, "- а у а/- ом/ым е ы ов/ых ам/ым ов/ых/ы ами/ыми ах/ых", 1.1),
    _paradigm(_HIS, "[бвдзлмнпрстф]", "- а у а/- ом е ы ов ам ов/ы ами ах", 1.1),
    _paradigm(_HIS, "[гкх]", "- а у а/- ом е и ов ам ов/и ами ах", 1.1),
    _paradigm(_HIS, "[жчшщ]", "- а у а/- ем/ом е и ей ам ей/и ами ах", 1.1),
    _paradigm(_HIS, "ц", "- а у а/- ем/ом е ы ев/ов ам ев/ов/ы ами ах", 1.1),
    _paradigm(_HIS, _CONSONANT, "ь я ю я/ь ем е и ей ям ей/и ями ях", 1.2),
    _paradigm(_HIS, "к", "ий ого ому ого/ий им ом ие их им их/ие ими их", 1.0),
    _paradigm(_HIS, "(?<![сц]к)и", "й я ю я/й ем и и ев ям ев/и ями ях", 1.3),
    _paradigm(_HIS, "[аеоуэюя]|^.ы", "й я ю я/й ем е и ев ям ев/и ями ях", 1.3),
    _paradigm(GENDERS, "[гкхэ]", "а и е у ой/ою е", 1.3),
    _paradigm(GENDERS, "[жчшщ]", "а и е у ей/ой е", 1.3),
    _paradigm(GENDERS, "ц", "а ы е у ей/ой е", 1.3),
    _paradigm(GENDERS, "[бдзлмнпрстф]|(?<!..[ое])в", "а ы е у ой/ою е", 1.3),
    # Женева declines so, but hardly any person in -ова or -ева does.
    _paradigm(GENDERS, "..[ое]в", "а ы е у ой е", 5.0),
    _paradigm(_HERS, _FAMILY, "а ой ой у ой ой", 1.0),
    _paradigm(_HERS, "[кц]", "ая ой ой ую ой ой", 1.0),
    _paradigm(GENDERS, "и", "я и и ю ей и", 1.6),
    _paradigm(GENDERS, "[^и](?<![сц]ка)", "я и е ю ей/ею е", 1.6),
    # Adjectives: Рыжий, Верхний, Белый, Толстой and Толстая.
    _paradigm(_HIS, "[гх]", "ий ого ому ого/ий им ом ие их им их/ие ими их", 1.0),
    _paradigm(_HIS, f"[жчшщ]|{_CONSONANT}н", "ий его ему его/ий им ем ие их им их/ие ими их", 1.0),
    _paradigm(_HIS, f".{_CONSONANT}", "ый ого ому ого/ый ым ом ые ых ым ых/ые ыми ых", 1.2),
    _paradigm(_HIS, f"[{VOWELS}].*[бвдзлмнпрстф]", "ой ого ому ого/ой ым ом", 1.3),
    _paradigm(_HIS, f"[{VOWELS}].*[гкхжчшщ]", "ой ого ому ого/ой им ом", 1.3),
    _paradigm(_HERS, f"[{VOWELS}].*[бвгджзлмнпрстфхчшщ]", "ая ой ой ую ой ой", 1.5),
    _paradigm(_HERS, f"{_CONSONANT}н", "яя ей ей юю ей ей", 1.5),
    # The last vowel drops out: Зорбца, Стрельца, Бойца, Сашка, Ванька.
    _paradigm(_HIS, ".[бвгджзкмнпрстфх]", _FLEETING, 1.2),
    _paradigm(_HIS, ".л", re.sub(r"\bц", "ьц", _FLEETING), 1.2),
    _paradigm(_HIS, f".[{VOWELS}]", re.sub(r"\bц", "йц", _FLEETING), 1.6),
    _paradigm(_HIS, f"[{VOWELS}].?[жчшщ]", "ок ка ку ка/ок ком ке", 2.0),
    _paradigm(_HIS, f"[{VOWELS}][лнр]", "ек ька ьку ька/ек ьком ьке", 2.0),
)
# What a common noun has beyond those: a plural in every gender, and more vowels that come and go.
_HUSHING, _HARD = "[жчшщ]", "[бвдзлмнпрстф]"
_COMMON_PARADIGMS = tuple(
    _paradigm(GENDERS, stem, endings, 2.0)
    for stem, endings in (
        (f"[{VOWELS}]", "йка йки йке йку йкой йке йки ек йкам ек/йки йками йках"),
        (_CONSONANT, "ька ьки ьке ьку ькой ьке ьки ек ькам ек/ьки ьками ьках"),
        (_HUSHING, "ка ки ке ку кой ке ки ек/ок кам ек/ок/ки ками ках"),
        (_HARD, "ка ки ке ку кой ке ки ок кам ок/ки ками ках"),
        (_CONSONANT, "ца цы це цу цей/цой це цы ец цам ец/цы цами цах"),
        (_CONSONANT, "на ны не ну ной не ны ен/н нам ен/н/ны нами нах"),
        (_CONSONANT, "ла лы ле лу лой ле лы ел/ол/л лам ел/ол/л/лы лами лах"),
        (_CONSONANT, "ня ни не ню ней не ни ен/ней ням ен/ней/ни нями нях"),
        (_CONSONANT, "ля ли ле лю лей ле ли ель/лей лям ель/лей/ли лями лях"),
        (f"[гх]|[{VOWELS}]к", "а и е у ой е и - ам -/и ами ах"),
        (_HUSHING, "а и е у ей/ой е и -/ей ам -/ей/и ами ах"),
        (f"{_HARD}|[{VOWELS}]ц", "а ы е у ой/ей е ы - ам -/ы ами ах"),
        (_HARD, "я и е ю ей е и ь/ей ям ь/ей/и ями ях"),
        ("и", "я и и ю ей и и й ям й/и ями ях"),
        ("", "ья ьи ье ью ьей ье ьи ий/ей ьям ий/ей/ьи ьями ьях"),
        (f"[{VOWELS}].*{_CONSONANT}", "ок ка ку ка/ок ком ке ки ков кам ков/ки ками ках"),
        (_HUSHING, "ек ка ку ка/ек ком ке ки ков/ек кам ков/ки ками ках"),
        ("[злнрс]", "ек ька ьку ька/ек ьком ьке ьки ьков ькам ьков/ьки ьками ьках"),
        (f"[{VOWELS}]", "ек йка йку йка/ек йком йке йки йков йкам йков/йки йками йках"),
        (_CONSONANT, "ень ня ню ня/ень нем не ни ней ням ней/ни нями нях"),
        (_HUSHING, "ко ка ку ко ком ке ки/ка ек/ков кам ки/ек ками ках"),
    )
)
_LONGEST_ENDING = 5
_POSSESSIVE = ("", "а", "о", "ы", "у", "ой", "ым", "ом", "ых", "ыми", "ого", "ому")
_RELATIONAL = ("ий", "ая", "ое", "ие", "ого", "ому", "им", "ом", "ой", "ую", "их", "ими")
_LIKELY_ENDING = re.compile(
    r"(?<=..)(?:[ое]го|[ое]му|[аяыи]м[и]?|[ое][мв]|[аяыи]х|[аеёиоуыэюяйь]{1,2})$"
)


class Origin(NamedTuple):
    """One way in which a word may have come from a nominative."""

    stem: str
    paradigm: Paradigm
    slot: int

    @property
    def nominative(self) -> str:
        return self.stem + self.paradigm.endings[0][0]


def unchanging(word: str) -> Table:
    return ((word,),) * NOUN_SLOTS


@lru_cache(maxsize=8192)
def by_rule(word: str, female: bool = False, alive: bool = False) -> Table:
    """The forms of a lower-case nominative. A woman's name declines only if it ends in -а or -я."""
    slots: list[dict[str, None]] = [{} for _ in range(NOUN_SLOTS)]
    fitting = [
        each
        for each in _origins(word)
        if each.slot == 0 and (not female or FEMALE in each.paradigm.genders)
    ]
    for origin in sorted(fitting, key=lambda each: _PARADIGMS.index(each.paradigm)):
        own = origin.paradigm.endings
        for slot, endings in enumerate(own):
            for ending in endings[:1] if alive and case_of(slot) == "accs" else endings:
                slots[slot][word if ending == own[0][0] else origin.stem + ending] = None
    return tuple(map(tuple, slots)) if fitting else unchanging(word)


@lru_cache(maxsize=4096)
def of_common_noun(word: str, plural: bool = False) -> Table:
    """The forms of an invented noun in both numbers, from the nominative of either.

    A plural does not show its gender, so «зорейки» has both «зореек» and «зорейков».
    """
    slots: list[dict[str, None]] = [{} for _ in range(NOUN_SLOTS)]
    for paradigm in (*_PARADIGMS, *_COMMON_PARADIGMS):
        for given in paradigm.endings[len(CASES) * plural][:1]:
            stem = word[: len(word) - len(given)]
            if fold(word).endswith(given) and len(stem) > 1 and paradigm.stem.search(fold(stem)):
                for slot, endings in zip(slots, paradigm.endings, strict=True):
                    slot.update((word if end == given else stem + end, None) for end in endings)
    return tuple(map(tuple, slots)) if any(slots) else unchanging(word)


@lru_cache(maxsize=16384)
def nominatives(word: str) -> tuple[str, ...]:
    """The names that a word could be a form of, itself first."""
    guesses = [
        stem + own
        for stem, ending, paradigms in _cuts(word)
        if len(stem) > 1
        for paradigm in paradigms
        if (own := paradigm.endings[0][0]) != ending and paradigm.stem.search(fold(stem))
    ]
    return tuple(dict.fromkeys((word, *guesses)))


def inflections(word: str) -> Iterator[Origin]:
    """The ways in which it may be a changed form of another word."""
    folded = fold(word)
    return (each for each in _origins(word) if fold(each.nominative) != folded)


def _origins(word: str) -> Iterator[Origin]:
    for stem, _, paradigms in _cuts(word):
        folded = fold(stem)
        for paradigm, slots in paradigms.items():
            for slot in slots if paradigm.stem.search(folded) else ():
                yield Origin(stem, paradigm, slot)


def _cuts(word: str) -> Iterator[tuple[str, str, dict[Paradigm, list[int]]]]:
    """Each stem that it may have, with the folded ending and the paradigms that have that."""
    for size in range(min(_LONGEST_ENDING + 1, len(word)) if len(word) > 1 else 0):
        ending = fold(word[len(word) - size :])
        if paradigms := _by_ending().get(ending):
            yield word[: len(word) - size], ending, paradigms


@cache
def _by_ending() -> dict[str, dict[Paradigm, list[int]]]:
    index: dict[str, dict[Paradigm, list[int]]] = defaultdict(dict)
    for paradigm in _PARADIGMS:
        for slot, endings in enumerate(paradigm.endings):
            for ending in endings:
                index[ending].setdefault(paradigm, []).append(slot)
    return dict(index)


def case_of(slot: int) -> str | None:
    return CASES[slot % len(CASES)] if slot < NOUN_SLOTS else None


def without_ending(word: str) -> str:
    """What the forms of a folded word are likely to share, whatever its paradigm."""
    return _LIKELY_ENDING.sub("", word)


def gender_by_ending(word: str) -> str:
    """The gender, in the dictionary's terms, that the words around a thing's name agree with."""
    return "femn" if word[-1] in "ая" else "neut" if word[-1] in "оеиуюэы" else "masc"


def by_dictionary(parse: Any, gender: str | None = None) -> Table:
    """The forms of a noun, or of an adjective in the given gender."""
    slots: list[list[str]] = [[] for _ in range(NOUN_SLOTS)]
    tag = parse.tag
    for form in parse.lexeme:
        other = form.tag
        case = {"gen2": "gent", "loc2": "loct"}.get(other.case, other.case)
        if (
            case in CASES
            and (other.POS, other.tense, other.voice) == (tag.POS, tag.tense, tag.voice)
            and ("Supr" in other) == ("Supr" in tag)
            and other.gender in (gender or tag.gender, None)
            and is_standard(form)
        ):
            slots[CASES.index(case) + len(CASES) * (other.number == "plur")].append(form.word)
    return tuple(tuple(dict.fromkeys(slot)) for slot in slots)


def adjectives(word: str, possessive: bool) -> Table:
    """«Машин» and «Коренов» from a person, «курганский» and «итанийский» from anything else."""
    stem = word[:-1] if word[-1] in "аяьй" else word
    if len(stem) < 3:
        return ()
    if possessive:
        if word[-1] in "ая":
            stems = [stem + "ин"]
        elif word[-1] in VOWELS:
            return ()
        else:
            stems = [stem + ("ев" if word[-1] in "ьйжчшщц" else "ов")]
        return tuple(tuple(each + ending for each in stems) for ending in _POSSESSIVE)
    if stem[-1] in VOWELS:
        stems = [stem + "йск", stem[:-1] + "ск"]
    else:
        stems = [(word if word[-1] == "ь" else stem) + "ск", stem + "инск", stem + "овск"]
    return tuple(tuple(each + ending for each in stems) for ending in _RELATIONAL)
