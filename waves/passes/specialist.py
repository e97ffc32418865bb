"""W1 for a translation-only model, which takes a plain text and follows no protocol."""

from collections.abc import Sequence

from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.checks.gates import check_segment
from waves.passes.common.contract import Pass, Verdict
from waves.passes.common.work import Work
from waves.passes.draft import DRAFT, undrafted


def request(work: Work) -> Prompt:
    (segment,) = work.segments
    return Prompt(
        system="",
        user=render("specialist", work.recipe, terms=work.terms(), text=segment.text),
        output_limit=2 * work.est_out + 48,
    )


def judge(work: Work, replies: Sequence[str]) -> Verdict:
    (segment,) = work.segments
    text = wire.one_line(replies[-1])
    fault = check_segment(segment.text, text, work.recipe.pair)
    if fault and not fault.mild:
        return Verdict(fault=f"the model's translation {fault.reason}")
    notes = [f"“{segment.text[:30]}” {fault.reason}"] if fault else []
    return Verdict(texts={segment.key: text}, notes=notes)


SPECIALIST_DRAFT = Pass(DRAFT.name, DRAFT.wave, "draft", undrafted, request, judge, single=True)
