"""Parses a mention of a person in a Russian text, in any case, and gives its nominative."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from config.words.people import listed, table
from waves.language.folding import fold
from waves.language.personal_names import russian_context
from waves.language.personal_names.parts import EITHER, PET, Key, Name, Role, Word, keys_of
from waves.language.personal_names.russian_titles import (
    INITIAL,
    LATIN,
    PET_FORM,
    is_eastern_surname,
    looked_up,
    strip,
)
from waves.language.russian.case_readings import RULED_OUT, Readings, by_endings, ranked, unchanged
from waves.language.russian.dictionary import known_as, parses
from waves.language.russian.spelling_variants import variant_key
from waves.language.sounds import consonants
from waves.language.transcription.palladius import palladius_syllables

_NUMERAL = regex.compile(r"[IVX]{2,6}|[IVX]")
_PATRONYMIC = regex.compile(r"..(?:[оеё]вич|ьич|ыч|[оеё]вна|и[чш]на)$")


@dataclass(frozen=True, eq=False)
class Mention:
    name: Name
    # The words as they are written.
    written: tuple[str, ...]
    # For each word, the cost and the spelling of each nominative that it may have.
    options: tuple[dict[Key, tuple[float, str]], ...]

    def cost(self, gender: str) -> float:
        costs = (cost for word in self.options for key, (cost, _) in word.items() if gender in key)
        return min(costs, default=RULED_OUT)


@lru_cache(maxsize=20_000)
def parse(span: str, before: str = "", after: str = "", nominative: bool = False) -> Mention:
    """`before` and `after` are its neighbours. A glossary's form is known to be `nominative`."""
    parts = strip(span)
    words, roles, readings = (
        _read(parts.words) if parts.words else ([span], [Role.ANY], [unchanged(span.lower())])
    )
    cells = {
        cell: cost + sum(min(reading[cell].values()) for reading in readings)
        for cell, cost in russian_context.costs(parts.title or before, after).items()
        if parts.gender in (None, cell[0]) and (cell[1] == "nomn" or not nominative)
    }
    least = min(cells.values())
    options: list[dict[Key, tuple[float, str]]] = [{} for _ in words]
    for option, reading in zip(options, readings, strict=True):
        for cell, total in cells.items():
            for lemma, own in reading[cell].items():
                cost = total - least + own - min(reading[cell].values())
                key = (cell[0], variant_key(lemma))
                if cost < option.get(key, (RULED_OUT - 0.5, ""))[0]:
                    option[key] = (cost, lemma)
    built = tuple(map(_word, words, roles, options, [parts.pet] * len(words)))
    genders = EITHER.intersection(*({gender for gender, _ in option} for option in options))
    pet = None
    if len(words) == 2 and words[0] == "Сяо" and roles[0] == Role.SURNAME:
        pet = Name((_word(words[1], Role.ANY, options[1], pet=True),), genders)
    mark = parts.mark or (
        looked_up("marks", before) if russian_context.title_gender(before) else ""
    )
    name = Name(built, genders, mark, foreign=bool(LATIN.fullmatch(span)), pet=pet)
    return Mention(name, tuple(words), tuple(options))


def nominative(mentions: Sequence[Mention]) -> str:
    """The fullest of one person's names. Every form that a word was met in has a say in it."""
    distinct, uses = list(dict.fromkeys(mentions)), Counter(mention.name for mention in mentions)
    fullest = max(distinct, key=lambda m: (not m.name.foreign, m.name.fullness, uses[m.name]))
    forms = [option for mention in distinct for option in mention.options]

    def best(option: dict[Key, tuple[float, str]], gender: str) -> tuple[float, str]:
        same = [form for form in forms if not form.keys().isdisjoint(option)]
        return min(
            (sum(form[key][0] if key in form else 2 * RULED_OUT for form in same), lemma)
            for key, (_, lemma) in option.items()
            if key[0] == gender
        )

    readings = [
        [best(option, gender) for option in fullest.options]
        for gender in sorted(fullest.name.genders, reverse=True)
    ]
    chosen = min(readings, key=lambda words: sum(cost for cost, _ in words))
    text = " ".join(map(_spelt, fullest.written, (lemma for _, lemma in chosen)))
    text = regex.sub(r"(?<=\.) (?=\w{1,2}\.)", "", text)
    mark = next((mention.name.mark for mention in distinct if mention.name.mark), "")
    return (
        f"{mark} {text}"
        if russian_context.title_gender(mark)
        else f"{text}-{mark}"
        if mark
        else text
    )


def _spelt(written: str, lemma: str) -> str:
    """The lemma with the capitals and the е or ё that the text has."""
    if written.isupper() and len(written) > 3 and not _NUMERAL.fullmatch(written):
        written = written.title()
    pieces = zip(*(regex.split("([- ])", text) for text in (written, lemma)), strict=False)
    return "".join(
        "".join(
            own if fold(own) == fold(letter) else letter
            for own, letter in zip(original.ljust(len(piece)), piece, strict=False)
        )
        for original, piece in pieces
    )


def _read(words: list[str]) -> tuple[list[str], list[Role], list[Readings]]:
    if len(words) in (2, 3) and (given := _eastern_given(words)):
        surname = words[0].lower()
        declined = by_endings(surname) if not is_eastern_surname(surname) else unchanged(surname)
        return [words[0], " ".join(words[1:])], [Role.SURNAME, Role.GIVEN], [declined, given]
    words = [words[0], *(looked_up("ordinals", word.lower()) or word for word in words[1:])]
    roles = _roles(words)
    return words, roles, list(map(_readings, words, roles))


def _eastern_given(words: list[str]) -> Readings | None:
    """The readings of a Chinese or Korean given name, which follows the surname."""
    surnames = {lemma for lemmas in by_endings(words[0].lower()).values() for lemma in lemmas}
    given = " ".join(words[1:]).lower()
    if "." in given or len(given) < 2:
        return None
    if surnames & listed("ru", "korean_surnames") and regex.fullmatch(r"\w{1,4}[- ]\w{1,6}", given):
        return by_endings(given)
    if not is_eastern_surname(words[0].lower()):
        return None
    readings = by_endings(given)
    lemmas = {lemma for cell in readings.values() for lemma in cell}
    chinese = {lemma for lemma in lemmas if palladius_syllables(lemma)}
    doubted = {
        cell: {lemma: cost + 2 * (lemma not in chinese) for lemma, cost in found.items()}
        for cell, found in readings.items()
    }
    return doubted if chinese else None


def _roles(words: list[str]) -> list[Role]:
    if len(words) == 1:
        return [Role.ANY]
    roles = [Role.MIDDLE] * len(words)
    main = []
    for position, word in enumerate(words):
        inside = position < len(words) - 1 and (position > 0 or word.islower())
        if word.lower() in listed("ru", "particles") and (inside or word.islower()):
            roles[position] = Role.PARTICLE
        else:
            main.append(position)
    if len(main) < 2:
        return [role if role == Role.PARTICLE else Role.ANY for role in roles]
    first, second, last = (words[position].lower() for position in (main[0], main[1], main[-1]))
    initials = [bool(INITIAL.fullmatch(words[position])) for position in main]
    ends_in_patronymic = _is_patronymic(last) and not (len(main) > 2 and _is_patronymic(second))
    if initials[-1] and not initials[0] and not _NUMERAL.fullmatch(words[-1]):
        surname_first = len(main) > 2 or not known_as(first, "Name")
    elif ends_in_patronymic:
        surname_first = len(main) > 2 and not initials[0] and not known_as(first, "Name")
    else:
        surname_first = bool(
            known_as(first, "Surn") and known_as(second, "Name") and not known_as(first, "Name")
        ) and not known_as(last, "Surn")
    if surname_first:
        roles[main.pop(0)] = Role.SURNAME
    elif not ends_in_patronymic or initials[0]:
        roles[main.pop()] = Role.SURNAME
    roles[main[0]] = Role.GIVEN
    return roles


def _is_patronymic(word: str) -> bool:
    """Шендерович and Абрамович are taken for surnames."""
    if parses(word):
        return bool(known_as(word, "Patr")) and not known_as(word, "Surn")
    lemmas = (lemma for found in by_endings(word).values() for lemma in found)
    return any(_PATRONYMIC.search(lemma) and not lemma.endswith("вич") for lemma in lemmas)


def _readings(word: str, role: Role) -> Readings:
    low = word.lower()
    if role == Role.PARTICLE or INITIAL.fullmatch(word) or LATIN.fullmatch(word):
        return unchanged(low)
    head, hyphen, tail = low.rpartition("-")
    readings = ranked(tail, "" if head else {Role.GIVEN: "Name", Role.MIDDLE: "Patr"}.get(role, ""))
    if not head:
        return readings
    # Both halves may ranked, as in Римского-Корсакова, or only the last, as in Бонч-Бруевича.
    heads = ranked(head)
    return {
        cell: {
            first + hyphen + last: cost + min(own, 2) / 2
            for last, cost in lemmas.items()
            for first, own in heads[cell].items()
        }
        for cell, lemmas in readings.items()
    }


def _word(written: str, role: Role, option: dict[Key, tuple[float, str]], pet: bool) -> Word:
    if role != Role.ANY and INITIAL.fullmatch(written) and not _NUMERAL.fullmatch(written):
        return Word(role, initial=variant_key(written.lower().rstrip(".")))
    keys = set(option)
    answers: set[Key] = set()
    for (gender, _), (cost, lemma) in option.items():
        head, _, tail = lemma.partition("-")
        if tail and head in listed("ru", "particles"):
            keys.add((gender, variant_key(tail)))
        if pet:
            stem = PET_FORM.sub(lambda match: match[1] or match[2], lemma)
            keys |= {(gender, variant_key(stem)), (gender, PET + variant_key(stem))}
        elif role in (Role.GIVEN, Role.ANY):
            keys |= {
                (gender, full) for full in _full_names().get(variant_key(lemma), ()) if cost < 1
            }
        if role == Role.GIVEN and (syllables := palladius_syllables(lemma)):
            answers |= keys_of(PET + variant_key(syllables[-1]))
    likeliest = min(option.values())[1]
    heard = (
        ""
        if palladius_syllables(likeliest) or _NUMERAL.fullmatch(written)
        else consonants(likeliest)
    )
    return Word(role, frozenset(keys), answers=frozenset(answers), sound=heard)


@lru_cache(maxsize=1)
def _full_names() -> dict[str, list[str]]:
    return {
        variant_key(short): [*map(variant_key, full)]
        for short, full in table("ru", "diminutives").items()
    }
