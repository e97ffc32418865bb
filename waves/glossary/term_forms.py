"""The forms that a term's target takes in a translation, and where they stand in one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count

from config.languages import Language
from waves.glossary.bank import Term
from waves.language.chinese_names import is_chinese
from waves.language.russian.declension import NOUN_SLOTS
from waves.language.russian.phrase_declension import of_person, of_thing
from waves.language.words import Token, WordForms, tokens, with_forms, worded

Span = tuple[int, int]

# In a language without declension tables, an ending of this many letters is allowed for in
# checking, and only an exact rival or former spelling is ever replaced.
_LONGEST_ENDING = 3


def occurrences(term: Term, text: str, language: Language) -> list[Span]:
    """Where the text has the term's target, in any case and number."""
    return [(run[0].start, run[-1].end) for run in runs(term, text, language)]


@lru_cache(maxsize=1 << 15)
def runs(term: Term, text: str, language: Language) -> Sequence[tuple[Token, ...]]:
    """The words of each occurrence."""
    wanted, had = words(term, language), worded(text)
    if not wanted or not (firsts := forms_among(had.vocabulary, wanted[0], language)):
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


def _continues(run: Sequence[Token], wanted: Sequence[WordForms], language: Language) -> bool:
    return all(
        token.gap in (word.token.gap, word.token.gap.strip(".,"))
        and forms_among(frozenset([token.folded]), word, language)
        for token, word in zip(run[1:], wanted[1:], strict=True)
    )


def _capitals_fit(term: Term, run: Sequence[Token], wanted: Sequence[WordForms]) -> bool:
    """«вера» is not Вера, nor «ли» Ли. In a translated term, capitals are a matter of taste."""
    lone_person = term.kind == "person" and len(wanted) == 1
    return not any(
        token.text.islower()
        and word.token.text[0].isupper()
        and (lone_person or (word.name and min(word.slots.get(token.folded) or [0]) < NOUN_SLOTS))
        for token, word in zip(run, wanted, strict=True)
    )


def forms_among(folded: frozenset[str], word: WordForms, language: Language) -> frozenset[str]:
    base = word.token.folded
    if language.code == "ru" or not language.space or len(base) < 3:
        return folded & word.forms
    if language.code == "en":
        return folded & {base, f"{base}s", f"{base}es", f"{base[:-1]}ies"}
    stem = base[:-1] if len(base) > 3 else base
    longest = len(stem) + _LONGEST_ENDING
    return frozenset(each for each in folded if each.startswith(stem) and len(each) <= longest)


def words(term: Term, language: Language) -> tuple[WordForms, ...]:
    return _words(term.source, term.target, term.kind, term.gender, language.code)


@lru_cache(maxsize=4096)
def _words(
    source: str, target: str, kind: str, gender: str | None, code: str
) -> tuple[WordForms, ...]:
    parts = tokens(target)
    if code != "ru":
        return tuple(
            with_forms(part, ((part.folded,),), name=part.text[0].isupper()) for part in parts
        )
    if kind == "person":
        chinese = is_chinese([part.folded for part in parts if part.text[0].isupper()], source)
        return tuple(of_person(source, parts, gender == "female", chinese))
    return tuple(of_thing(source, parts))
