"""Catches a glossary that was made for the other direction, and so would match nothing."""

from collections.abc import Sequence

from config.errors import InputError
from config.languages import Language, Pair
from waves.glossary.bank import Term
from waves.language.scripts import count_own


def check_direction(terms: Sequence[Term], pair: Pair) -> None:
    """Only scripts tell, so nothing is caught between two languages that share one."""

    def only_in(text: str, language: Language, other: Language) -> bool:
        return count_own(text, language) > 0 and not count_own(text, other)

    swapped = [
        term
        for term in terms
        if only_in(term.source, pair.target, pair.source)
        and only_in(term.target, pair.source, pair.target)
    ]
    if 2 * len(swapped) > len(terms):
        raise InputError(
            f"the glossary translates {swapped[0].source} as {swapped[0].target}, which is the "
            "other way round from the book: swap its columns, or head them source and target"
        )
