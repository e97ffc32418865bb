"""The forms of one Russian word, made from its nominative.

A dictionary's best guess at an inflected name is often another word («Мино» is taken for «мин»),
so the text is never parsed. Forms are generated from the bank, and looked for.
"""

import re
from functools import lru_cache
from itertools import chain
from typing import Any

from waves.language.folding import fold
from waves.language.russian import analyzer

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
# A slot is a place in a table of forms: the six cases in the singular, the same in the plural,
# then the forms of an adjective made from the word. Each holds its right forms, likeliest first.
Table = tuple[tuple[str, ...], ...]
NOUN_SLOTS = 2 * len(CASES)
NO_FORMS: Table = ((),) * len(CASES)

# By the end of the word: how many letters to take off, and the endings of each slot. An
# accusative has two, since a name does not say whether it is of something alive.
_MASCULINE = [
    (r"[кц]ий", 2, "ий ого ому ого/ий им ом ие их им их/ие ими их"),
    (r"..ый", 2, "ый ого ому ого/ый ым ом ые ых ым ых/ые ыми ых"),
    (r"ий", 1, "й я ю я/й ем и и ев ям ев/и ями ях"),
    (r"[аеёиоуыэюя]й", 1, "й я ю я/й ем е и ев ям ев/и ями ях"),
    (r"ь", 1, "ь я ю я/ь ем е и ей ям ей/и ями ях"),
    (r"[жчшщ]", 0, "- а у а/- ем/ом е и ей ам ей/и ами ах"),
    (r"ц", 0, "- а у а/- ем/ом е ы ев/ов ам ев/ов/ы ами ах"),
    (r"[гкх]", 0, "- а у а/- ом е и ов ам ов/и ами ах"),
    (r"..([оеё]в|[иы]н)", 0, "- а у а/- ом/ым е ы ов/ых ам/ым ов/ых/ы ами/ыми ах/ых"),
    (r"[бвдзлмнпрстф]", 0, "- а у а/- ом е ы ов ам ов/ы ами ах"),
]
_IN_A = [
    (r"[кц]ая", 2, "ая ой ой ую ой ой"),
    (r"ия", 1, "я и и ю ей и"),
    (r"я", 1, "я и е ю ей/ею е"),
    (r"[жчшщ]а", 1, "а и е у ей/ой е"),
    (r"ца", 1, "а ы е у ей/ой е"),
    (r"[гкхэ]а", 1, "а и е у ой/ою е"),
    (r"..([оеё]в|[иы]н)а", 1, "а ы/ой е/ой у ой е/ой"),
    (r"[бвдзлмнпрстф]а", 1, "а ы е у ой/ою е"),
]
_LONGEST_END = 5
_POSSESSIVE = ("", "а", "о", "ы", "у", "ой", "ым", "ом", "ых", "ыми", "ого", "ому")
_RELATIONAL = ("ий", "ая", "ое", "ие", "ого", "ому", "им", "ом", "ой", "ую", "их", "ими")
_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr"})
VOWELS = "аеёиоуыэюя"
# What an ending may have replaced in the nominative.
_UNDONE = {
    **dict.fromkeys(("а", "ом", "ым", "ов", "ам", "ами", "ах"), ("",)),
    **dict.fromkeys(("у", "ы"), ("", "а")),
    **dict.fromkeys(("я", "ям", "ями", "ях"), ("ь", "й")),
    **dict.fromkeys(("ем", "ев"), ("ь", "й", "")),
    **dict.fromkeys(("е", "и"), ("", "ь", "й", "а", "я")),
    **dict.fromkeys(("ого", "ому", "им"), ("ий",)),
    "ю": ("ь", "й", "я"),
    "ой": ("а", "ая"),
    "ей": ("я", "а"),
    "ую": ("ая",),
}


def unchanging(word: str) -> Table:
    return ((word,),) * NOUN_SLOTS


@lru_cache(maxsize=8192)
def by_rule(word: str, female: bool = False) -> Table:
    """How a lower-case word that no dictionary has would decline."""
    stem, endings = _declined(word, female)
    return tuple(tuple(stem + ending for ending in slot) for slot in endings)


def _declined(word: str, female: bool) -> tuple[str, Table]:
    """Its stem, and the endings of each slot."""
    ends, rules = _RULES[female]
    if len(word) > 1 and (found := ends.match(word[-_LONGEST_END:])) and found.lastgroup:
        cut, endings = rules[found.lastgroup]
        return word[: len(word) - cut], endings
    return word, unchanging("")


def animate(table: Table) -> Table:
    """Without the accusatives of a thing."""
    return tuple(
        forms[:1] if CASES[slot % len(CASES)] == "accs" else forms
        for slot, forms in enumerate(table)
    )


def _compiled(
    rules: list[tuple[str, int, str]],
) -> tuple[re.Pattern[str], dict[str, tuple[int, Table]]]:
    """A pattern whose group names the first rule that fits, and the rules by those names."""

    def table(endings: str) -> Table:
        slots = tuple(tuple(slot.replace("-", "").split("/")) for slot in endings.split())
        return (slots + NO_FORMS)[:NOUN_SLOTS]

    ends = "|".join(f"(?P<rule{n}>(?s:.*){end}$)" for n, (end, _, _) in enumerate(rules))
    tables = {f"rule{n}": (cut, table(endings)) for n, (_, cut, endings) in enumerate(rules)}
    return re.compile(ends), tables


# A woman's name declines only if it ends in -а or -я.
_RULES = {False: _compiled(_MASCULINE + _IN_A), True: _compiled(_IN_A)}


@lru_cache(maxsize=16384)
def readings(word: str) -> tuple[Any, ...]:
    """What the dictionary has for a lower-case word, without its guesses."""
    morph = analyzer()
    return tuple(morph.parse(word)) if morph.word_is_known(word) else ()


def is_proper(reading: Any) -> bool:
    return not _PROPER.isdisjoint(reading.tag.grammemes)


def is_standard(reading: Any) -> bool:
    """False for «Андреич», which the dictionary has as a spoken form of «Андреевич»."""
    return {"Infr", "Erro", "Dist", "Abbr"}.isdisjoint(reading.tag.grammemes)


def is_ordinary(word: str) -> bool:
    """Whether it can be a word of the language, and not only a name."""
    return not all(map(is_proper, readings(word.lower())))


def by_dictionary(reading: Any, gender: str | None = None) -> Table:
    """The forms of a noun, or of an adjective in the given gender."""
    slots: list[list[str]] = [[] for _ in range(NOUN_SLOTS)]
    tag = reading.tag
    for form in reading.lexeme:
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


@lru_cache(maxsize=16384)
def nominatives(word: str) -> tuple[str, ...]:
    """The names that a word could be a form of, itself first."""
    folded = fold(word)
    guesses = [
        word[:-size] + end
        for size in (1, 2, 3)
        if len(word) > size + 1
        for end in _UNDONE.get(folded[-size:], ())
    ]
    return (word, *(each for each in guesses if _is_case_of(folded, fold(each))))


def _is_case_of(form: str, word: str) -> bool:
    stem, endings = _declined(word, False)
    return form.startswith(stem) and form[len(stem) :] in chain.from_iterable(endings)
