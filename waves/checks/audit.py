"""Everything that code can find in a chapter's finished text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise

from config.languages import Pair
from waves.book import Chapter, Kind, Segment
from waves.checks.continuity import departures
from waves.checks.doubling import doubled
from waves.checks.flags import Flag, check_chunk
from waves.checks.lints import lint
from waves.glossary.misses import misses_in
from waves.sheet.facts import Sheet
from waves.sheet.slices import Slice

GAP, TERM, DOUBLED = "gap", "term", "doubled"
# Segments to each side of a join that could hold what was translated twice.
_JOIN_REACH = 3


def audit(chapter: Chapter, texts: Mapping[str, str], sheet: Sheet, pair: Pair) -> list[Flag]:
    """A flag's index is its segment's in the chapter."""
    at, bank = chapter.positions, sheet.bank
    chunks = [[s for s in chunk.segments if s.key in texts] for chunk in chapter.chunks]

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
        for flag in check_chunk(*sides(segments), pair, terms, refrains=refrains):
            # The misses below say more about each term.
            if flag.name != TERM:
                flags.append(Flag(flag.name, flag.detail, at[segments[flag.index].key]))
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


def _lints(chapter: Chapter, texts: Mapping[str, str]) -> Iterator[Flag]:
    scenes = accumulate(segment.scene for segment in chapter.segments)
    for _, group in groupby(zip(scenes, chapter.segments, strict=True), key=lambda each: each[0]):
        scene = [s for _, s in group if s.key in texts and s.kind == Kind.PROSE]
        for found in lint([texts[segment.key] for segment in scene]):
            yield Flag(found.rule, found.detail, chapter.positions[scene[found.index].key])
