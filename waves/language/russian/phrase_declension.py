"""Which words of a name or a term decline, and whether by the dictionary or by rule.

A dictionary's best guess at an inflected name is often another word, so a translation is never
parsed. Forms are generated from the nominative, and looked for.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import regex

from waves.language.russian import declension
from waves.language.russian.declension import CASES, NO_FORMS
from waves.language.russian.dictionary import is_ordinary, is_proper, is_standard, parses
from waves.language.words import Table, Token, WordForms, with_forms

# A Russian suffix with a vowel that comes and goes.
_SUFFIXED = regex.compile("..(?:[бвдж-нпр-тфчшь]к[аи]|[оеё]к)$")
_SYLLABLE = regex.compile("(?:цз|чж|[бвгдж-нпр-тф-ш])?[аеёиоуыэюя]+(?:нь|[нйр])?")


def _parse(token: Token, *grammemes: str, proper: bool = False) -> Any:
    """The dictionary's likeliest parse that has all the grammemes, or None."""
    for parse in filter(is_standard, parses(token.text.lower())):
        if set(grammemes) in parse.tag and is_proper(parse) == proper:
            return parse
    return None


def _adjective(token: Token) -> Any:
    return _parse(token, "ADJF", "nomn") or _parse(token, "PRTF", "nomn")


def of_person(
    source: str, parts: Sequence[Token], female: bool, chinese: bool
) -> Iterator[WordForms]:
    """Titles and names all decline, but of a Chinese name only a man's last word."""
    sex = "femn" if female else "masc"
    titled = qualified = False
    for part in parts:
        lower, last = part.text.lower(), part is parts[-1]
        rule = declension.by_rule(lower, female)
        # «Линь» and «Лань» are not the fish and the doe, unless an adjective says so.
        namelike = part.text[0].isupper() or part.gap == "-"
        syllable = namelike and _SYLLABLE.fullmatch(lower) and not qualified
        noun = None if syllable else _parse(part, "NOUN", "nomn", "sing")
        known = None if chinese else _parse(part, "NOUN", "nomn", "sing", "anim", sex, proper=True)
        adjective = None if syllable else _adjective(part)
        if adjective and not known:
            yield with_forms(part, declension.by_dictionary(adjective), name=False)
        elif noun and not known and (part.text.islower() or not last or qualified or not female):
            table = declension.by_dictionary(noun)
            yield with_forms(part, table, rule, name=False, gender=noun.tag.gender)
        elif not namelike and not titled and not parses(lower) and last:
            yield with_forms(part, _invented(part, source), rule, name=False)
        elif not syllable and (not namelike or (titled and _is_genitive(part) and not known)):
            yield with_forms(part, declension.unchanging(lower), rule, name=False)
        elif chinese and not last:
            yield with_forms(part, declension.unchanging(lower), rule[: len(CASES)], name=True)
        else:
            if chinese and lower[-1] in "ая":
                table = tuple((lower, *slot) for slot in rule)
            else:
                alive = declension.by_rule(lower, female, alive=True)
                table = declension.by_dictionary(known) if known else alive
            if chinese or lower[-1] in "ая":
                # Such a plural would be too like other names: «Ваны», «Алис».
                table = table[: len(CASES)] + NO_FORMS
            if last:
                table += declension.adjectives(lower, possessive=True)
            # A woman's pet name may be a noun of any gender: «Росточком».
            invented = declension.of_common_noun(lower) if _SUFFIXED.search(lower) else ()
            other = declension.by_dictionary(noun) if noun else invented
            yield with_forms(part, table, rule[: len(CASES)] + other[: len(CASES)], name=True)
        titled, qualified = titled or bool(noun), bool(adjective)


def _is_genitive(token: Token) -> bool:
    return bool(_parse(token, "gent")) and not _parse(token, "nomn", "sing")


def of_thing(source: str, parts: Sequence[Token]) -> Iterator[WordForms]:
    """The head noun declines with the adjectives before it, and what follows stands still."""
    place = next((n for n, part in enumerate(parts) if not _adjective(part)), len(parts) - 1)
    for position, part in enumerate(parts):
        lower = part.text.lower()
        noun = _noun(part)
        name = part.text[0].isupper() and not is_ordinary(lower)
        if position < place:
            adjective, head = _adjective(part), _noun(parts[place])
            gender = adjective.tag.gender or (head.tag.gender if head else None)
            yield with_forms(part, declension.by_dictionary(adjective, gender), name=False)
            continue
        if parse := noun or _adjective(part):
            table = declension.by_dictionary(parse)
        else:
            table = _invented(part, source)
        if position > place:
            yield with_forms(part, declension.unchanging(lower), table, name=name)
        else:
            table += declension.adjectives(lower, possessive=False) if len(parts) == 1 else ()
            wrong = declension.by_rule(lower) if part.text[0].isupper() else ()
            yield with_forms(
                part, table, wrong, name=name, gender=noun.tag.gender if noun else None
            )


def _invented(token: Token, source: str) -> Table:
    """A capitalised word is mostly a name, which has one number, and whose -и is no plural."""
    lower = token.text.lower()
    common = token.text.islower() or _SUFFIXED.search(lower) is not None
    plural = lower[-1] == "ы" or (
        lower[-1] == "и" and (source.endswith("s") or (common and lower[-2:-1] in "гкхжчшщнл"))
    )
    return (
        declension.of_common_noun(lower, plural) if common or plural else declension.by_rule(lower)
    )


def _noun(token: Token) -> Any:
    return _parse(token, "NOUN", "nomn") or _parse(token, "NOUN", "nomn", "Geox", proper=True)
