"""Tells what kind of word a Russian one is, by its ending or by the dictionary."""

from functools import lru_cache
from typing import Any

import regex

from waves.language.russian.dictionary import is_proper, parses

PAST_VERB = regex.compile(r"л(а|ся|ась)?\W*$")
# An adjective made from a name: «итанийский».
RELATIONAL_ADJECTIVE = regex.compile(r"ск(?:[аиоуы][а-я]{1,2})$")
# After these a noun is singular and its adjective plural.
PAUCAL_NUMERAL = regex.compile(r"дв[ае]|три|четыре|об[ае]|полтор[аы]|\d*[234]")
_ADJECTIVAL = regex.compile(
    r"(?r)(?:[еиоы][ейимх]|[аьяуюое][юя]|[ое](?:го|му)|[иы]ми|ь[еи]|(?:[ое]в|ин)[аоуы]?)$"
)


@lru_cache(maxsize=16384)
def is_adjective(word: str) -> bool:
    # The ending spares most words the dictionary, which is slow.
    known = parses(word.lower()) if _ADJECTIVAL.search(word, concurrent=False) else ()
    return bool(known) and all(each.tag.POS == "ADJF" and "Apro" not in each.tag for each in known)


def _likeliest(word: str) -> list[Any]:
    return [parse.tag for parse in parses(word.lower())[:1]]


def is_qualifier(word: str) -> bool:
    """An adjective or a participle, but not «этот» or «второй»."""
    return any(
        tag.POS in ("ADJF", "PRTF") and "Apro" not in tag and "Anum" not in tag
        for tag in (parse.tag for parse in parses(word.lower()))
    )


def is_genitive(word: str) -> bool:
    return any({"NOUN", "gent"} in tag for tag in _likeliest(word))


def is_like_noun(word: str, model: str) -> bool:
    """Whether both are common nouns, and both for beings or both for things."""
    kinds = [
        {p.tag.animacy for p in parses(each.lower()) if p.tag.POS == "NOUN" and not is_proper(p)}
        for each in (word, model)
    ]
    return any(tag.POS == "NOUN" for tag in _likeliest(word)) and bool(kinds[0] & kinds[1])
