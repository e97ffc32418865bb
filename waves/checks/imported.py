"""What a person should look at in an imported chapter. Its prose is its translator's business."""

from collections.abc import Iterator, Mapping

from config.languages import Pair
from waves.book import Chapter, Placement, Segment
from waves.checks.audit import TERM, audit
from waves.checks.flags import Flag
from waves.glossary.bank import Bank
from waves.language.scripts import has_words
from waves.sheet.facts import Sheet

LEFT_OUT, UNPLACED = "left-out", "unplaced"


def import_flags(
    chapter: Chapter, texts: Mapping[str, str], sheet: Sheet, pair: Pair
) -> Iterator[Flag]:
    for index, segment in enumerate(chapter.segments):
        if is_left_out(segment) and not texts.get(segment.key):
            yield Flag(LEFT_OUT, "the imported translation has nothing for it", index)
        elif segment.imported is Placement.WITH_MORE:
            yield Flag(UNPLACED, "it also has imported text for which no source was found", index)
    renamed = Bank(sheet.bank.renamed)
    if sheet.bank.renamed or not all(segment.imported for segment in chapter.segments):
        for flag in audit(chapter, texts, Sheet(bank=renamed), pair):
            if flag.name == TERM or not chapter.segments[flag.index].imported:
                yield flag


def is_left_out(segment: Segment) -> bool:
    return segment.imported is Placement.LEFT_OUT and has_words(segment.text)
