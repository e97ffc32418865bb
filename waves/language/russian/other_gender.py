"""The same word for a being of the other sex: наставница for наставник, Белый for Белая."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from waves.language.folding import fold
from waves.language.genders import FEMALE, MALE
from waves.language.russian.declension import by_dictionary, by_rule
from waves.language.russian.dictionary import GRAMMEMES, is_proper, parses

# How a man's noun ends, and how a woman's does.
_SUFFIXES = (
    *(("", each) for each in ("ка", "ша", "ица", "ница", "иня", "иха", "есса", "иса", "а", "ья")),
    *(("ь", each) for each in ("ка", "ша", "ица", "иня", "ыня", "иха", "ья")),
    *(("ец", each) for each in ("ица", "ка", "иха")),
    ("ик", "ица"),
    ("ин", "ка"),
    ("ин", "ыня"),
    ("л", "льша"),
    ("к", "чка"),
    ("к", "чица"),
    ("х", "шка"),
    ("ор", "рица"),
    ("ёр", "риса"),
    ("вич", "вна"),
)
_SURNAME_SUFFIXES = (("кий", "кая"), ("ов", "ова"), ("ев", "ева"), ("ёв", "ёва"), ("ин", "ина"))
_IRREGULAR = (
    "господин:госпожа король:королева князь:княжна брат:сестра братец:сестрица братик:сестричка "
    "братишка:сестрёнка отец:мать батюшка:матушка папа:мама сын:дочь дядя:тётя дядюшка:тётушка "
    "дед:бабка дед:бабушка дедушка:бабушка старик:старуха старичок:старушка старец:старица "
    "муж:жена мужчина:женщина юноша:девушка парень:девушка мальчик:девочка друг:подруга "
    "слуга:служанка лорд:леди сэр:леди мистер:миссис мистер:мисс месье:мадам кот:кошка "
    "пёс:собака конь:кобыла бык:корова петух:курица козёл:коза лев:львица орёл:орлица "
    "змей:змея заяц:зайчиха князь:княгиня хозяин:хозяйка герой:героиня колдун:ведьма"
)
_PAIRS = tuple((his, hers) for his, _, hers in (each.partition(":") for each in _IRREGULAR.split()))


@lru_cache(maxsize=4096)
def adjective_forms(word: str, gender: str) -> frozenset[str]:
    """The folded forms in that gender, if the word is an adjective in the nominative."""
    readings = (p for p in parses(word) if p.tag.POS in ("ADJF", "PRTF") and "nomn" in p.tag)
    return frozenset(
        fold(form)
        for parse in readings
        for slot in by_dictionary(parse, GRAMMEMES[gender])
        for form in slot
    )


@lru_cache(maxsize=4096)
def noun_forms(word: str, gender: str) -> frozenset[str]:
    """The folded forms of what a being of that gender is called, given the other's noun."""
    if not beings(word, MALE if gender == FEMALE else FEMALE):
        return frozenset()
    forms: set[str] = set()
    listed = [other for own, other in _towards(_PAIRS, gender) if fold(own) == fold(word)]
    for other in (*listed, *_derived(word, _SUFFIXES, gender)):
        tables = [by_dictionary(parse) for parse in beings(other, gender) if "nomn" in parse.tag]
        # Writers coin feminines that no dictionary has: «культиваторша».
        if gender == FEMALE and not parses(other):
            tables = [by_rule(other, female=True)]
        forms.update(fold(form) for table in tables for slot in table for form in slot)
    return frozenset(forms)


def surname_forms(word: str, gender: str) -> frozenset[str]:
    others = _derived(word, _SURNAME_SUFFIXES, gender) if len(word) > 5 else ()
    tables = (by_rule(other, female=gender == FEMALE) for other in others)
    return frozenset(fold(form) for table in tables for slot in table for form in slot)


def beings(word: str, gender: str) -> list[Any]:
    """Its readings as a common noun for a living being of that grammatical gender."""
    wanted = {"NOUN", "anim", GRAMMEMES[gender]}
    return [parse for parse in parses(word) if wanted in parse.tag and not is_proper(parse)]


def _towards(pairs: tuple[tuple[str, str], ...], gender: str) -> Iterator[tuple[str, str]]:
    return ((his, hers) if gender == FEMALE else (hers, his) for his, hers in pairs)


def _derived(word: str, suffixes: tuple[tuple[str, str], ...], gender: str) -> Iterator[str]:
    for own, other in _towards(suffixes, gender):
        if word.endswith(own):
            yield word.removesuffix(own) + other
