"""The editor for a model that cannot keep to the form of edits. It writes every segment again."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from prompts.prompt import Prompt
from prompts.render import render
from waves.checks.gates import check_segment
from waves.passes import draft
from waves.passes.common.contract import Pass, Verdict
from waves.passes.common.editor import FIDELITY, STYLE, fidelity_task, guard, style_task
from waves.passes.common.work import Work


def judge(work: Work, replies: Sequence[str]) -> Verdict:
    """A segment is replaced only if it would pass as a draft, and has lost nothing."""
    read = draft.judge(work, replies, repair="edit_rewrite_repair")
    texts: dict[str, str] = {}
    undone = []
    for segment in work.segments:
        old, new = work.texts[segment.key], read.texts.get(segment.key)
        if new is not None and new != old and segment.key not in work.locked:
            fault = check_segment(segment.text, new, work.recipe.pair)
            if why := f"it {fault.reason}" if fault else guard(work, segment.text, old, new):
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


def _rewriting(each: Pass, task: Callable[[Work], str]) -> Pass:
    def request(work: Work) -> Prompt:
        system = render("editor_role", work.recipe, rewriting=True)
        return Prompt(system, task(work), draft.output_limit(work))

    return replace(each, request=request, judge=judge)


REWRITING = {
    FIDELITY.name: _rewriting(FIDELITY, fidelity_task),
    STYLE.name: _rewriting(STYLE, style_task),
}
