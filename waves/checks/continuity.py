"""Where a translation departs from the story sheet: in a gender, or in a refrain's wording."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from config.languages import Language
from waves.checks.agreement import disagreements
from waves.checks.flags import Flag
from waves.sheet.holding import missed
from waves.sheet.slices import Slice

GENDER, REFRAIN = "gender", "refrain"


def departures(slice_: Slice, texts: Sequence[str], language: Language) -> Iterator[Flag]:
    """`texts` translate the slice's segments, one each. A gap is empty."""
    for offset, text in filter(itemgetter(1), enumerate(texts)):
        narrator, genders = slice_.narrator_gender(offset), slice_.genders(offset)
        for line in disagreements(text, language, narrator, genders):
            yield Flag(GENDER, line, offset)
        for line in missed(text, slice_.refrains(offset), language):
            yield Flag(REFRAIN, line, offset)
