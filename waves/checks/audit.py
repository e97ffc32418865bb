"""Everything that code can find in a chapter's finished text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from config.languages import Pair
from waves.book import Chapter, Kind, Segment
from waves.checks.continuity import departures
from waves.checks.doubling import doubled
from waves.checks.flags import Flag, check_chunk
from waves.checks.lints import lint
from waves.glossary.misses import misses_in
from waves.language.sizes import expected_length
from waves.sheet.facts import Sheet
from waves.sheet.slices import Slice

GAP, TERM, DOUBLED = "gap", "term", "doubled"
# Segments to each side of a join that could hold what was translated twice.
_JOIN_REACH = 3


def audit(chapter: Chapter, texts: Mapping[str, str], sheet: Sheet, pair: Pair) -> list[Flag]:
    """A flag's index is its segment's in the chapter."""
    at, bank = chapter.positions, sheet.bank
    texts = {key: text.replace("\n", " ") for key, text in texts.items()}
    worded = _with_text(chapter, texts, pair)
    chunks = [[worded[s.key] for s in c.segments if s.key in worded] for c in chapter.chunks]

    whole = Slice(sheet, chapter, 0, len(chapter.segments))
    refrains = [fact.subject for fact in whole.refrains()]

    def sides(segments: Sequence[Segment]) -> tuple[list[str], list[str]]:
        return [s.text for s in segments], [texts[s.key] for s in segments]

    flags = [
        Flag(GAP, "it has no translation", at[s.key])
        for s in chapter.segments
        if s.key not in texts
    ]
    for segments in filter(None, chunks):
        terms = bank.found_in("\n".join(segment.text for segment in segments))
        # The misses below say more about each term.
        found = check_chunk(*sides(segments), pair, terms, refrains=refrains, missing_terms=False)
        flags += (Flag(each.name, each.detail, at[segments[each.index].key]) for each in found)
    translated = [segment for segments in chunks for segment in segments]
    missed = misses_in(translated, texts, bank, pair, lenient=False)
    for segment, each in zip(translated, missed, strict=True):
        index = at[segment.key]
        flags += (
            Flag(TERM, str(m), index) for m in each if not whole.only_in_refrains(m.term, index)
        )
    for left, right in pairwise(chunks):
        join = *sides(left[-_JOIN_REACH:]), *sides(right[:_JOIN_REACH])
        if left and right and (twice := doubled(*join, pair)):
            flags.append(Flag(DOUBLED, twice, at[right[0].key]))
    flags += departures(whole, [texts.get(s.key, "") for s in chapter.segments], pair.target)
    if pair.target.code == "ru":
        flags += _lints(chapter, texts)
    return sorted(flags, key=lambda flag: flag.index)


def _with_text(chapter: Chapter, texts: Mapping[str, str], pair: Pair) -> dict[str, Segment]:
    """By key. The source of an emptied segment goes to the one above, if that has room for it."""
    found: list[Segment] = []
    for segment in chapter.segments:
        if texts.get(segment.key):
            found.append(segment)
        elif found and segment.key in texts:
            above = found[-1]
            spare = len(texts[above.key]) - expected_length(above.text, pair)
            if 2 * spare > expected_length(segment.text, pair):
                found[-1] = replace(above, text=above.text + pair.source.space + segment.text)
    return {segment.key: segment for segment in found}


def _lints(chapter: Chapter, texts: Mapping[str, str]) -> Iterator[Flag]:
    scenes = accumulate(segment.scene for segment in chapter.segments)
    for _, group in groupby(zip(scenes, chapter.segments, strict=True), key=lambda each: each[0]):
        scene = [s for _, s in group if texts.get(s.key) and s.kind == Kind.PROSE]
        for found in lint([texts[segment.key] for segment in scene]):
            yield Flag(found.rule, found.detail, chapter.positions[scene[found.index].key])
