"""The forms that a term's target takes in a translation, and where they stand in one."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count
from typing import Any, NamedTuple

import regex

from config.languages import Language
from waves.glossary import declension
from waves.glossary.bank import Term
from waves.glossary.declension import CASES, NO_FORMS, NOUN_SLOTS, Table
from waves.language.folding import fold
from waves.language.marks import MARK, plain
from waves.language.scripts import SPACED_LETTER

Span = tuple[int, int]

_WORD = regex.compile(
    rf"(?V1)(?:{MARK.pattern})(*SKIP)(*FAIL)"
    rf"|({SPACED_LETTER}+(?:(?:{MARK.pattern})+\p{{Ll}}+)*|\p{{L}}\p{{M}}*)"
)
# The same words, several times faster, in a text of only Latin, Cyrillic and punctuation.
_PLAIN_WORD = re.compile("([0-9A-Za-zÀ-ÖØ-öø-ɏЀ-ҁ]+)")
_NOT_PLAIN = re.compile(r"[^\s!-;=-~«»°·À-ɏЀ-ҁ\u2010-\u205e]")
# What may stand between the words of a term, whatever the bank has there.
_JOINER = regex.compile(r"[^\S\n]|['’«»„“”\"·・]")
_HYPHENS = str.maketrans("‐‑", "--")
_HAN = regex.compile(r"\p{Han}+")
_VOWEL_RUN = regex.compile("[аеёиоуыэюя]+")
_SYLLABLE = regex.compile("(?:цз|чж|[бвгдж-нпр-тф-ш])?[аеёиоуыэюя]+(?:нь|[нйр])?")
# In a language without declension tables, an ending of this many letters is allowed for.
_LONGEST_ENDING = 3


class Token(NamedTuple):
    start: int
    end: int
    text: str
    folded: str
    # What stands between it and the word before, joiners and placeholders aside.
    gap: str


@dataclass(frozen=True)
class Word:
    """One word of a target."""

    token: Token
    table: Table
    # The slots of each folded form. A form that is wrong here but is still this word has none.
    slots: Mapping[str, frozenset[int]]
    # A name in the narrow sense: transcribed, not translated.
    name: bool
    # The grammatical gender, if it is a noun of the dictionary.
    gender: str | None = None

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(self.slots)


class Text:
    """A text's words. Most are only ever compared, so a token is made when it is asked for."""

    def __init__(self, text: str) -> None:
        simple = not _NOT_PLAIN.search(text)
        # Gaps and words in turn.
        self._parts = _PLAIN_WORD.split(text) if simple else _WORD.split(text, concurrent=False)
        self._ends = list(accumulate(map(len, self._parts)))
        self.folded = fold(plain(" ".join(self._parts[1::2]))).split(" ")[: len(self._parts) // 2]
        self.vocabulary = frozenset(self.folded)

    def token(self, index: int) -> Token:
        at, parts = 2 * index, self._parts
        word, gap = plain(parts[at + 1]), _gap(parts[at])
        return Token(self._ends[at], self._ends[at + 1], word, self.folded[index], gap)

    def run(self, start: int, size: int) -> tuple[Token, ...]:
        return tuple(map(self.token, range(max(start, 0), min(start + size, len(self.folded)))))

    @cached_property
    def capitalised(self) -> list[int]:
        return [at for at, word in enumerate(self._parts[1::2]) if word[0].isupper()]

    def place(self, token: Token) -> int:
        return bisect_left(self._ends, token.end) // 2

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return self.run(0, len(self.folded))


worded = lru_cache(maxsize=512)(Text)


@lru_cache(maxsize=1024)
def _gap(between: str) -> str:
    return _JOINER.sub("", plain(between).translate(_HYPHENS), concurrent=False)


def tokens(text: str) -> tuple[Token, ...]:
    return worded(text).tokens


def occurrences(term: Term, text: str, language: Language) -> list[Span]:
    """Where the text has the term's target, in any case and number."""
    return [(run[0].start, run[-1].end) for run in runs(term, text, language)]


@lru_cache(maxsize=1 << 15)
def runs(term: Term, text: str, language: Language) -> Sequence[tuple[Token, ...]]:
    """The words of each occurrence."""
    wanted, had = words(term, language), worded(text)
    if not wanted or not (firsts := _forms_among(had.vocabulary, wanted[0], language)):
        return ()
    found, reach = [], 0
    for start in compress(count(), map(firsts.__contains__, had.folded)):
        if reach <= start <= len(had.folded) - len(wanted):
            run = had.run(start, len(wanted))
            if (len(run) == 1 or _continues(run, wanted, language)) and _capitals_fit(
                term, run, wanted
            ):
                reach = start + len(wanted)
                found.append(run)
    return found


def _continues(run: Sequence[Token], wanted: Sequence[Word], language: Language) -> bool:
    return all(
        token.gap in (word.token.gap, word.token.gap.strip(".,"))
        and _forms_among(frozenset([token.folded]), word, language)
        for token, word in zip(run[1:], wanted[1:], strict=True)
    )


def _capitals_fit(term: Term, run: Sequence[Token], wanted: Sequence[Word]) -> bool:
    """«вера» is not Вера, nor «ли» Ли. In a translated term, capitals are a matter of taste."""
    lone_person = term.kind == "person" and len(wanted) == 1
    return not any(
        token.text.islower()
        and word.token.text[0].isupper()
        and (lone_person or (word.name and min(word.slots.get(token.folded) or [0]) < NOUN_SLOTS))
        for token, word in zip(run, wanted, strict=True)
    )


def _forms_among(folded: frozenset[str], word: Word, language: Language) -> frozenset[str]:
    base = word.token.folded
    if language.code == "ru" or not language.space or len(base) < 3:
        return folded & word.forms
    if language.code == "en":
        return folded & {base, f"{base}s", f"{base}es", f"{base[:-1]}ies"}
    stem = base[:-1] if len(base) > 3 else base
    longest = len(stem) + _LONGEST_ENDING
    return frozenset(each for each in folded if each.startswith(stem) and len(each) <= longest)


def words(term: Term, language: Language) -> tuple[Word, ...]:
    return _words(term.source, term.target, term.kind, term.gender, language.code)


@lru_cache(maxsize=4096)
def _words(source: str, target: str, kind: str, gender: str | None, code: str) -> tuple[Word, ...]:
    parts = tokens(target)
    if code != "ru":
        return tuple(_word(part, ((part.folded,),), name=part.text[0].isupper()) for part in parts)
    if kind == "person":
        return tuple(_person(source, parts, gender == "female"))
    return tuple(_thing(source, parts))


def _word(
    token: Token, table: Table, wrong: Table = (), *, name: bool, gender: str | None = None
) -> Word:
    slots: dict[str, frozenset[int]] = {
        fold(form): frozenset() for slot in ((token.folded,), *wrong) for form in slot
    }
    for slot, forms in enumerate(table):
        for form in map(fold, forms):
            slots[form] = slots.get(form, frozenset()) | {slot}
    return Word(token, table, slots, name, gender)


def _reading(token: Token, *grammemes: str, proper: bool = False) -> Any:
    """The dictionary's likeliest reading that has all the grammemes, or None."""
    for reading in filter(declension.is_standard, declension.readings(token.text.lower())):
        if set(grammemes) in reading.tag and declension.is_proper(reading) == proper:
            return reading
    return None


def _adjective(token: Token) -> Any:
    return _reading(token, "ADJF", "nomn") or _reading(token, "PRTF", "nomn")


def _person(source: str, parts: Sequence[Token], female: bool) -> Iterator[Word]:
    """Titles and names all decline, but of a Chinese name only a man's last word."""
    capitalised = " ".join(part.folded for part in parts if part.text[0].isupper())
    # A Japanese name in kanji has more syllables than characters.
    chinese = _HAN.fullmatch(source) and len(_VOWEL_RUN.findall(capitalised)) <= len(source)
    sex = "femn" if female else "masc"
    titled = qualified = False
    for part in parts:
        lower, last = part.text.lower(), part is parts[-1]
        rule = declension.by_rule(lower, female)
        # «Линь» and «Лань» are not the fish and the doe, unless an adjective says so.
        namelike = part.text[0].isupper() or part.gap == "-"
        syllable = namelike and _SYLLABLE.fullmatch(lower) and not qualified
        noun = None if syllable else _reading(part, "NOUN", "nomn", "sing")
        known = (
            None if chinese else _reading(part, "NOUN", "nomn", "sing", "anim", sex, proper=True)
        )
        adjective = None if syllable else _adjective(part)
        if adjective and not known:
            yield _word(part, declension.by_dictionary(adjective), name=False)
        elif noun and not known and (part.text.islower() or not last or qualified or not female):
            table = declension.by_dictionary(noun)
            yield _word(part, table, rule, name=False, gender=noun.tag.gender)
        elif not syllable and (not namelike or (titled and _is_genitive(part) and not known)):
            yield _word(part, declension.unchanging(lower), rule, name=False)
        elif chinese and not last:
            yield _word(part, declension.unchanging(lower), rule[: len(CASES)], name=True)
        else:
            if chinese and lower[-1] in "ая":
                table = tuple((lower, *slot) for slot in rule)
            else:
                table = declension.by_dictionary(known) if known else declension.animate(rule)
            if chinese or lower[-1] in "ая":
                # Such a plural would be too like other names: «Ваны», «Алис».
                table = table[: len(CASES)] + NO_FORMS
            if last:
                table += declension.adjectives(lower, possessive=True)
            other = declension.by_dictionary(noun) if noun else ()
            yield _word(part, table, rule[: len(CASES)] + other[: len(CASES)], name=True)
        titled, qualified = titled or bool(noun), bool(adjective)


def _is_genitive(token: Token) -> bool:
    return bool(_reading(token, "gent")) and not _reading(token, "nomn", "sing")


def _thing(source: str, parts: Sequence[Token]) -> Iterator[Word]:
    """The head noun declines with the adjectives before it, and what follows stands still."""
    place = next((n for n, part in enumerate(parts) if not _adjective(part)), len(parts) - 1)
    for position, part in enumerate(parts):
        lower = part.text.lower()
        noun = _noun(part)
        name = part.text[0].isupper() and not declension.is_ordinary(lower)
        if position < place:
            adjective, head = _adjective(part), _noun(parts[place])
            gender = adjective.tag.gender or (head.tag.gender if head else None)
            yield _word(part, declension.by_dictionary(adjective, gender), name=False)
            continue
        stem = lower[:-1]
        if reading := noun or _adjective(part):
            table = declension.by_dictionary(reading)
        elif lower[-1] == "ы" or (lower[-1] == "и" and source.endswith("s")):
            table = declension.by_rule(
                stem if lower[-1] in "ы" or stem[-1:] in "гкх" else stem + "ь"
            )
        else:
            table = declension.by_rule(lower)
        if position > place:
            yield _word(part, declension.unchanging(lower), table, name=name)
        else:
            table += declension.adjectives(lower, possessive=False) if len(parts) == 1 else ()
            wrong = declension.by_rule(lower) if part.text[0].isupper() else ()
            yield _word(part, table, wrong, name=name, gender=noun.tag.gender if noun else None)


def _noun(token: Token) -> Any:
    return _reading(token, "NOUN", "nomn") or _reading(token, "NOUN", "nomn", "Geox", proper=True)
