"""The last step of W2: code holds the text to the bank, and a model repairs what code cannot."""

from collections.abc import Mapping

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Passage, Prompt
from prompts.render import render
from waves.glossary.misses import misses_in
from waves.passes.common.contract import ChapterPass, TermChange
from waves.passes.common.editor import EditingPass
from waves.passes.common.mending import respelt
from waves.passes.common.work import Work

# An edit is three short lines.
_TOKENS_PER_MENTION = 80


class Terms(EditingPass, ChapterPass):
    """A repair shows only the segments with a miss, so one job can take a whole chapter."""

    name, wave = "terms", "W2"
    outdated_by = (*EditingPass.outdated_by, "terms.j2")
    follows = TermChange.ANY
    seldom_asks = True

    def runs(self, recipe: Recipe) -> bool:
        """With no model to ask, code can still put in the user's spellings."""
        return self.switched_on(recipe)

    def prepare(self, work: Work) -> Mapping[str, str]:
        return respelt(work)

    def values(self, work: Work) -> Mapping[str, object]:
        return {"misses": []}

    def request(self, work: Work) -> Prompt | None:
        """Shows only the segments with a miss, under the numbers by which the judge knows them."""
        missed = misses_in(work.segments, work.texts, work.bank, work.recipe.pair)
        found = [
            []
            if segment.key in work.locked
            else [miss for miss in each if not work.slice.only_in_refrains(miss.term, offset)]
            for offset, (segment, each) in enumerate(zip(work.segments, missed, strict=True))
        ]
        listed = [(number, miss) for number, each in enumerate(found, 1) for miss in each]
        if not listed:
            return None
        shown = [
            segment if each else None for segment, each in zip(work.segments, found, strict=True)
        ]
        terms = work.bank.found_in("\n".join(segment.text for segment in shown if segment))
        terms += dict.fromkeys(miss.term for _, miss in listed if miss.term not in terms)
        lines = [(number, wire.one_line(str(miss))) for number, miss in listed]
        mentions = sum(miss.mentions or len(miss.found) for _, miss in listed)
        passage = Passage(
            glossary=[str(term) for term in terms],
            scene=(),
            before="",
            after="",
            source=[segment.text if segment else None for segment in shown],
            translation=[work.texts[segment.key] if segment else None for segment in shown],
            task=render("terms", work.recipe, misses=lines),
        )
        return Prompt(
            system=render("editor_role", work.recipe),
            user=passage.render(),
            output_limit=600 + _TOKENS_PER_MENTION * mentions,
        )


PASS = Terms()
