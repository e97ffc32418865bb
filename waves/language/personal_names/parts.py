"""The parts of a personal name, in any language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from config.words.people import listed, table
from waves.language.genders import GENDERS

EITHER = frozenset(GENDERS)

# A gender, and a nominative that a word has if its bearer is of that gender.
Key = tuple[str, str]

# Begins the key of a syllable that a pet name is made from.
PET = "~"

# MIDDLE is a patronymic or a later given name. ANY is a word that stands alone.
Role = IntEnum("Role", "GIVEN MIDDLE SURNAME PARTICLE ANY")


@dataclass(frozen=True)
class Word:
    role: Role
    keys: frozenset[Key] = frozenset()
    # Set instead of the keys.
    initial: str = ""
    # The keys of pet names made from a part of it, which other people's names may share.
    answers: frozenset[Key] = frozenset()
    # Its consonants, which survive a change of spelling or of script.
    sound: str = ""

    def shared(self, other: "Word") -> frozenset[Key]:
        return self.keys & other.keys or self.keys & other.answers or self.answers & other.keys

    def abbreviates(self, other: "Word") -> bool:
        spellings = (other.initial, *(lemma for _, lemma in other.keys))
        return bool(self.initial) and any(text.startswith(self.initial) for text in spellings)


@dataclass(frozen=True)
class Name:
    words: tuple[Word, ...]
    genders: frozenset[str] = EITHER
    # What tells relatives apart: junior, Miss.
    mark: str = ""
    # A surname with a title such as Mrs, which need not mean the person whom we know by it.
    vague: bool = False
    # In Latin letters inside a Russian text.
    foreign: bool = False
    # Another way to read it: Сяо Лу is a full name, or Little Lu.
    pet: "Name | None" = None

    @property
    def fullness(self) -> tuple[int, ...]:
        roles = [word.role for word in self.words if word.keys and word.role != Role.PARTICLE]
        return len(roles), not self.pet, not self.foreign, Role.SURNAME in roles, len(self.words)


def keys_of(*lemmas: str) -> frozenset[Key]:
    return frozenset((gender, lemma) for gender in GENDERS for lemma in lemmas)


def with_titles(name: Name, titles: Sequence[str], language: str) -> Name:
    proved = {table(language, "titles").get(title, ("any",))[0] for title in titles} & EITHER
    marks = [mark for title in titles for mark in table(language, "marks").get(title, ())]
    family = len(name.words) == 1 and not listed(language, "family_titles").isdisjoint(titles)
    return replace(name, genders=frozenset(proved) or EITHER, mark="".join(marks), vague=family)


def lone(word: str, *others: str) -> Name:
    return Name((Word(Role.ANY, keys_of(word, *others)),))


def in_order(words: Sequence[str], surname_first: bool) -> Name:
    roles = [Role.GIVEN, *[Role.MIDDLE] * (len(words) - 2), Role.SURNAME]
    ordered = zip(roles[::-1] if surname_first else roles, words, strict=True)
    return Name(tuple(Word(role, keys_of(word)) for role, word in ordered))
