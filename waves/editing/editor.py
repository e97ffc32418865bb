"""W2: the fidelity and style passes, and the request and judge that all editing shares."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter
from waves.checks.gates import check_segment
from waves.context import Work
from waves.contract import Covered, Pass, Scope, Verdict, chunk_runs
from waves.editing.diff import Edit, Splice, apply, place, read_edits
from waves.text.scripts import has_words


def unedited(chapter: Chapter, covered: Covered) -> list[Scope]:
    return chunk_runs(chapter, lambda key: key in covered.drafted and key not in covered.own)


def request(task: str, work: Work, **values: object) -> Prompt:
    return Prompt(
        system=render("editor_role", work.recipe),
        user=work.passage(render(task, work.recipe, **values)).render(),
        output_limit=work.est_out + 600,
    )


def judge(work: Work, replies: Sequence[str]) -> Verdict:
    """Applies the edits that fit. All are placed in the text as the model saw it."""
    splices: dict[str, list[Splice]] = defaultdict(list)
    rejected: list[tuple[Edit, str]] = []
    readable = False
    for reply in replies:
        if (edits := read_edits(reply)) is not None:
            readable = True
            rejected = [(edit, why) for edit in edits if (why := _admit(edit, work, splices))]
    edited = {key: apply(work.texts[key], placed) for key, placed in splices.items()}
    return Verdict(
        texts={key: text for key, text in edited.items() if text != work.texts[key]},
        notes=[f"edit of “{edit.find[:60]}” rejected: {why}" for edit, why in rejected],
        fault=None if readable else "the model's answer was not a list of edits",
        repair=render("edit_repair", work.recipe, rejected=rejected)
        if rejected or not readable
        else None,
    )


def _admit(edit: Edit, work: Work, splices: dict[str, list[Splice]]) -> str | None:
    """Add the edit to `splices`, or say why not."""
    if not 1 <= edit.number <= len(work.segments):
        return "there is no such segment"
    segment = work.segments[edit.number - 1]
    text, placed = work.texts[segment.key], splices[segment.key]
    splice = place(edit, text)
    if isinstance(splice, str):
        return splice
    if splice in placed:
        return None
    if any(map(splice.overlaps, placed)):
        return "it overlaps another edit"
    edited = apply(text, [*placed, splice])
    if has_words(text) and not has_words(edited):
        return "it would empty the segment"
    fault = check_segment(segment.text, edited, work.recipe.pair)
    if fault and fault != check_segment(segment.text, text, work.recipe.pair):
        return f"after it the segment {fault.reason}"
    placed.append(splice)
    return None


FIDELITY = Pass("fidelity", "W2", "editor", unedited, partial(request, "fidelity"), judge)
STYLE = Pass("style", "W2", "editor", unedited, partial(request, "style"), judge)
