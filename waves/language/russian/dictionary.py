"""What the dictionary knows of a word. Its guesses at names are wild («Мино» is taken for «мин»),
so `parses` leaves them out."""

from functools import cache, lru_cache
from typing import Any

from waves.language.genders import FEMALE, MALE

GRAMMEMES = {MALE: "masc", FEMALE: "femn"}
_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr"})


@cache
def analyzer() -> Any:
    """Loading the dictionary takes a moment, which only a Russian text should cost."""
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=50_000)
def parses(word: str) -> tuple[Any, ...]:
    """What the dictionary has for a lower-case word, without its guesses."""
    morph = analyzer()
    return tuple(morph.parse(word)) if morph.word_is_known(word) else ()


def is_proper(parse: Any) -> bool:
    return not _PROPER.isdisjoint(parse.tag.grammemes)


def is_standard(parse: Any) -> bool:
    """False for «Андреич», which the dictionary has as a spoken form of «Андреевич»."""
    return {"Infr", "Erro", "Dist", "Abbr"}.isdisjoint(parse.tag.grammemes)


def is_ordinary(word: str) -> bool:
    """Whether it can be a word of the language, and not only a name."""
    return not all(map(is_proper, parses(word.lower())))


def known_as(word: str, kind: str) -> list[Any]:
    """The dictionary's singular readings as a Name, a Surn or a Patr."""
    return [parse for parse in parses(word) if {kind, "sing"} <= parse.tag.grammemes]


def is_name(word: str) -> bool:
    return any({"Name", "Surn", "Geox"} & parse.tag.grammemes for parse in parses(word.lower()))


def is_nominative(word: str) -> bool:
    return any(parse.tag.case == "nomn" for parse in parses(word.lower()))
