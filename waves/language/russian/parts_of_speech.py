"""Tells what kind of word a Russian one is, mostly by its ending."""

from functools import lru_cache

import regex

from waves.language.russian.dictionary import parses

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
