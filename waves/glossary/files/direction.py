"""Catches a glossary that was made for another direction or other languages than the book's."""

from collections.abc import Sequence

from config.errors import InputError
from config.languages import Language, Pair
from waves.formats.common.encodings import SAVE_AS_UTF8
from waves.glossary.bank import Term
from waves.language.scripts import count_letters, count_own, script_run


def check_direction(terms: Sequence[Term], pair: Pair) -> None:
    """Only scripts tell, so nothing is caught between two languages that share one."""
    swapped = [term for term in terms if is_swapped(term, pair)]
    if 2 * len(swapped) > len(terms):
        raise InputError(
            f"the glossary translates {swapped[0].source} as {swapped[0].target}, which is the "
            "other way round from the book: swap its columns, or head them source and target"
        )
    both = pair.source.scripts + pair.target.scripts
    foreign = [
        term
        for term in terms
        if _is_foreign(term.source, pair.source.scripts) or _is_foreign(term.target, both)
    ]
    if 2 * len(foreign) > len(terms):
        raise InputError(
            f"the glossary translates {foreign[0].source} as {foreign[0].target}, which is not "
            f"{pair.source.name} to {pair.target.name}: if the file says otherwise, {SAVE_AS_UTF8}"
        )


def is_swapped(term: Term, pair: Pair) -> bool:
    def only_in(text: str, language: Language, other: Language) -> bool:
        return count_own(text, language) > 0 and not count_own(text, other)

    source, target = pair.source, pair.target
    return only_in(term.source, target, source) and only_in(term.target, source, target)


def _is_foreign(text: str, scripts: tuple[str, ...]) -> bool:
    """Latin letters are at home in any language: HP, NPC."""
    return count_letters(text) > 0 and not script_run((*scripts, "Latn")).search(text)
