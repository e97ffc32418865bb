"""W2: the editor compares the translation with its source."""

from collections.abc import Mapping

from prompts import wire
from waves.book import Kind
from waves.checks.continuity import departures
from waves.checks.flags import check_chunk
from waves.passes.common.contract import TermChange
from waves.passes.common.editing_knobs import TunableEditingPass
from waves.passes.common.mending import respelt
from waves.passes.common.work import Work

# More would drown the editor's own reading.
_MOST_HINTS = 8


class Fidelity(TunableEditingPass):
    name, wave = "fidelity", "W2"
    outdated_by = (*TunableEditingPass.outdated_by, "fidelity.j2")
    follows = TermChange.GENDER

    def prepare(self, work: Work) -> Mapping[str, str]:
        return respelt(work)

    def values(self, work: Work) -> Mapping[str, object]:
        if not work.texts:
            return {"hints": []}
        pair = work.recipe.pair
        verse = {at for at, segment in enumerate(work.segments) if segment.kind == Kind.VERSE}
        refrains = [fact.subject for fact in work.slice.refrains()]
        flags = [
            *departures(work.slice, work.translations, pair.target),
            *check_chunk(work.sources, work.translations, pair, work.terms(), verse, refrains),
        ]
        hints = [wire.one_line(f"[{flag.index + 1}] {flag.detail}") for flag in flags]
        return {"hints": hints[:_MOST_HINTS]}


PASS = Fidelity()
