"""The keys of a language's narrative.yaml: what the chunker knows of how stories are told.

Every value is a pattern for the `regex` module, or a list of alternatives.
"""

from dataclasses import dataclass
from functools import cache

import regex

from config.languages.folders import NOTHING, load


@dataclass(frozen=True)
class Narrative:
    # A paragraph that begins so moves to another time, place or point of view.
    shifts: regex.Pattern[str]
    # A paragraph that begins so is the author or translator speaking to the reader.
    notes: regex.Pattern[str]
    # What is probably a name, if it comes again in the chapter.
    names: regex.Pattern[str]
    # What may be a piece of a name or a term, and is no common word. Matches may overlap.
    name_pieces: regex.Pattern[str]
    # A line of just this heads a part of a chapter.
    sections: regex.Pattern[str]
    # A line of these words and ornaments stands between scenes.
    dividers: regex.Pattern[str]
    # From a stop onwards, against the usual rules: its sentence goes on, or ends.
    goes_on: regex.Pattern[str]
    ends: regex.Pattern[str]


@cache
def narrative(code: str) -> Narrative:
    facts = load("any", "narrative") | load(code, "narrative")

    def one_of(key: str) -> regex.Pattern[str]:
        return regex.compile("|".join(facts[key]) or NOTHING, regex.IGNORECASE)

    return Narrative(
        shifts=one_of("shifts"),
        notes=one_of("notes"),
        names=regex.compile(facts["names"]),
        name_pieces=regex.compile(facts["name_pieces"]),
        sections=one_of("sections"),
        dividers=one_of("dividers"),
        goes_on=regex.compile(facts.get("goes_on", NOTHING)),
        ends=regex.compile(facts.get("ends", NOTHING)),
    )
