"""Editing as the `editing` knobs have it: by chunk or by chapter, and by diffs or by rewriting.

Rewriting is for a model that cannot keep to the form of edits.
"""

from collections.abc import Sequence
from dataclasses import replace

from config.recipe import Recipe
from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter
from waves.checks.gates import check_segment
from waves.passes.common import numbered_reply
from waves.passes.common.contract import Verdict
from waves.passes.common.editor import EditingPass, guard
from waves.passes.common.forecast import Forecast, marker_tokens
from waves.passes.common.scopes import Covered, Scope, joined
from waves.passes.common.work import Work

# Where the editor's unit is the chapter, a longer one is still divided.
_LONGEST_UNIT = 16_000


class TunableEditingPass(EditingPass):
    outdated_by: Sequence[str] = (*EditingPass.outdated_by, "editing.*", "context.carryover")

    def scopes(self, recipe: Recipe, chapter: Chapter, covered: Covered) -> list[Scope]:
        chunks = super().scopes(recipe, chapter, covered)
        whole = recipe.knobs.editing.unit == "chapter"
        return joined(chapter, chunks, _LONGEST_UNIT) if whole else chunks

    def window(self, recipe: Recipe) -> str:
        return recipe.knobs.editing.window

    def in_order(self, recipe: Recipe) -> bool:
        return recipe.knobs.context.carryover == "final"

    def request(self, work: Work) -> Prompt | None:
        if not _rewrites(work):
            return super().request(work)
        system = render("editor_role", work.recipe, rewriting=True)
        user = work.passage(self.task(work)).render()
        return Prompt(system, user, numbered_reply.output_limit(work))

    def judge(self, work: Work, replies: Sequence[str]) -> Verdict:
        return judge_rewrite(work, replies) if _rewrites(work) else super().judge(work, replies)

    def salvage(self, work: Work, cut_off: str) -> str | None:
        return numbered_reply.salvage(work, cut_off) if _rewrites(work) else None

    def forecast(self, work: Work) -> Forecast:
        diffs = super().forecast(work)
        whole = work.est_out + marker_tokens(work)
        return replace(diffs, output=whole) if _rewrites(work) else diffs


def _rewrites(work: Work) -> bool:
    return work.recipe.knobs.editing.mode == "rewrite"


def judge_rewrite(work: Work, replies: Sequence[str]) -> Verdict:
    """A segment is replaced only if it would pass as a draft, and has lost nothing."""
    read = numbered_reply.judge(work, replies, repair="edit_rewrite_repair")
    texts: dict[str, str] = {}
    undone = []
    for segment in work.segments:
        old, new = work.texts[segment.key], read.texts.get(segment.key)
        if new is not None and new != old and segment.key not in work.locked:
            fault = check_segment(segment.text, new, work.recipe.pair)
            if why := f"it {fault.reason}" if fault else guard(work, segment, new):
                undone.append(f"rewrite of “{old[:60]}” undone: {why}")
            else:
                texts[segment.key] = new
    rejected = len(work.segments) - len(read.texts)
    return Verdict(
        texts=texts,
        notes=undone
        + [f"segments left as they were: {rejected}, as {read.fault}"] * bool(rejected),
        fault=None if read.texts else read.fault,
        repair=read.repair,
        tally={"applied": len(texts), "rejected": rejected, "undone": len(undone)},
    )
