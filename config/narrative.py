"""The words by which a language marks a new scene, an author's note or a name."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import regex
import yaml


@dataclass(frozen=True)
class Narrative:
    shifts: regex.Pattern[str]
    notes: regex.Pattern[str]
    names: regex.Pattern[str]
    sections: regex.Pattern[str]
    dividers: regex.Pattern[str]


@cache
def narrative(code: str) -> Narrative:
    table = yaml.safe_load((files("config") / "narrative.yaml").read_bytes())
    facts = table["any"] | table.get(code, {})

    def one_of(key: str) -> regex.Pattern[str]:
        return regex.compile("|".join(facts[key]) or "(?!)", regex.IGNORECASE)

    return Narrative(
        shifts=one_of("shifts"),
        notes=one_of("notes"),
        names=regex.compile(facts["names"]),
        sections=one_of("sections"),
        dividers=one_of("dividers"),
    )
