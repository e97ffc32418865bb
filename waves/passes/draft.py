"""W1: one translation for each segment, and the terms that the model met."""

from collections.abc import Sequence
from dataclasses import replace

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.checks.gates import check_draft
from waves.chunking.segments import two_halves
from waves.passes.common import forecast, numbered_reply, reply_forms
from waves.passes.common.contract import PASSAGE_SETTINGS, ChunkPass, Failure, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.work import Work

# A shorter paragraph is not what keeps a request from fitting.
_WORTH_CUTTING = 300


class Draft(ChunkPass):
    """A specialist model follows no protocol: it is given one segment, as plain text."""

    name, wave, role = "draft", "W1", "draft"
    reply_form = reply_forms.TRANSLATION
    failure = Failure.GAP
    outdated_by = (*PASSAGE_SETTINGS, "draft*.j2", "specialist.j2")
    needs_drafts = False

    def asks(self, recipe: Recipe) -> bool:
        return True

    def request(self, work: Work) -> Prompt:
        if work.recipe.draft.profile.specialist:
            (text,) = work.sources
            user = render("specialist", work.recipe, terms=work.terms(), text=text)
            return Prompt("", user, output_limit=2 * work.est_out + 48)
        return Prompt(
            system=render("draft_role", work.recipe),
            user=work.passage(_task(work)).render(),
            output_limit=numbered_reply.output_limit(work),
        )

    def judge(self, work: Work, replies: Sequence[str]) -> Verdict:
        if not work.recipe.draft.profile.specialist:
            return numbered_reply.judge(work, replies, repair="draft_repair")
        (segment,) = work.segments
        text = wire.one_line(wire.without_debris(replies[-1], segment.text))
        fault = check_draft(segment.text, text, work.recipe.pair)
        if fault and not fault.mild:
            return Verdict(fault=f"the model's translation {fault.reason}")
        notes = [f"“{segment.text[:30]}” {fault.reason}"] if fault else []
        return Verdict(texts={segment.key: text}, notes=notes)

    def salvage(self, work: Work, cut_off: str) -> str | None:
        specialist = work.recipe.draft.profile.specialist
        return None if specialist else numbered_reply.salvage(work, cut_off)

    def split(self, work: Work) -> Sequence[Work]:
        """A paragraph that is too long by itself is drafted in pieces."""
        if len(work.segments) > 1 or work.est_out < _WORTH_CUTTING:
            return super().split(work)
        pieces = two_halves(work.sources[0], work.recipe.pair.source)
        return work.cut_into(*pieces).halves() if pieces else ()

    def join(self, work: Work, parts: Sequence[tuple[Work, Verdict]]) -> Verdict:
        joined = super().join(work, parts)
        if len(work.segments) > 1:
            return joined
        text = work.recipe.pair.target.space.join(joined.texts.values())
        whole = len(joined.texts) == len(parts)
        return replace(joined, texts={work.segments[0].key: text} if whole else {})

    def forecast(self, work: Work) -> Forecast:
        if work.recipe.draft.profile.specialist:
            calls = len(work.segments)
            task = instruction_tokens(render("specialist", work.recipe, terms=[], text=""))
            return Forecast(0, forecast.source_tokens(work) + calls * task, work.est_out, calls)
        return Forecast(
            prefix=instruction_tokens(render("draft_role", work.recipe)),
            input=instruction_tokens(_task(work)) + forecast.passage_tokens(work),
            output=forecast.translation_tokens(work),
        )


def _task(work: Work) -> str:
    return render("draft", work.recipe, count=len(work.segments), marked=work.marked)


PASS = Draft()
