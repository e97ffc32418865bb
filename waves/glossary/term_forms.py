"""The forms that a term's target takes in a translation, and where they stand in one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count

from config.languages import Language
from waves.glossary.bank import Term
from waves.language.chinese_names import is_chinese
from waves.language.korean_names import is_korean
from waves.language.russian.declension import NOUN_SLOTS
from waves.language.russian.phrase_declension import of_person, of_thing
from waves.language.scripts import has_hangul
from waves.language.word_edges import stands_alone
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
        _gap_fits(token.gap, word.token, language)
        and forms_among(frozenset([token.folded]), word, language)
        for token, word in zip(run[1:], wanted[1:], strict=True)
    )


def _gap_fits(gap: str, own: Token, language: Language) -> bool:
    """English hyphenates a term that describes a noun: "a spirit-stone mine"."""
    hyphenated = bool(language.plurals) and {gap, own.gap} == {"", "-"}
    return hyphenated or gap in (own.gap, own.gap.strip(".,"))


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
    if has_hangul(base):
        return frozenset(e for e in folded if e.startswith(base) and stands_alone(e, 0, len(base)))
    if language.code == "ru" or language.plurals or not language.space or len(base) < 3:
        return folded & word.forms
    stem = base[:-1] if len(base) > 3 else base
    longest = len(stem) + _LONGEST_ENDING
    return frozenset(each for each in folded if each.startswith(stem) and len(each) <= longest)


def words(term: Term, language: Language) -> tuple[WordForms, ...]:
    return _words(term.source, term.target, term.kind, term.gender, language)


@lru_cache(maxsize=4096)
def _words(
    source: str, target: str, kind: str, gender: str | None, language: Language
) -> tuple[WordForms, ...]:
    parts = tokens(target)
    if len(parts) > 1 and parts[0].text in language.articles:
        parts = parts[1:]
    if language.code != "ru":
        return tuple(
            with_forms(part, (_numbers(part, kind, language),), name=part.text[0].isupper())
            for part in parts
        )
    if kind == "person":
        names = [part.folded for part in parts if part.text[0].isupper()]
        # A Korean name declines as a Chinese one does.
        chinese = is_chinese(names, source) or is_korean(names, source)
        return tuple(of_person(source, parts, gender == "female", chinese))
    return tuple(of_thing(source, parts))


def _numbers(word: Token, kind: str, language: Language) -> tuple[str, ...]:
    """The word, its plural, and its singular if it is a plural. James is not several of Jame."""
    base, is_name = word.folded, kind in ("person", "place") and word.text[0].isupper()
    changes = [(one, many) for one, plurals in language.plurals.items() for many in plurals]
    changes += [] if is_name else [(many, one) for one, many in changes]
    forms = (base.removesuffix(old) + new for old, new in changes if base.endswith(old))
    return base, *(form for form in forms if min(len(base), len(form)) > 2)
