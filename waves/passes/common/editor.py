"""W2: the fidelity and style passes, and the request and judge that all editing shares."""

from collections import defaultdict
from collections.abc import Sequence

from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter
from waves.checks.flags import check_chunk
from waves.checks.gates import check_segment
from waves.checks.guard import harm
from waves.language.scripts import has_words
from waves.passes.common.contract import Covered, Pass, Scope, Verdict, chunk_runs
from waves.passes.common.edits import Edit, Splice, apply, place, read_edits
from waves.passes.common.mending import respelt
from waves.passes.common.work import Work

# More would drown the editor's own reading.
_MOST_HINTS = 8
# How many edits of a segment are each tried as the one harmful edit.
_MOST_SUSPECTS = 8


def unedited(chapter: Chapter, covered: Covered) -> list[Scope]:
    return chunk_runs(chapter, lambda key: key in covered.drafted and key not in covered.own)


def task(template: str, work: Work, **values: object) -> str:
    """The user's message."""
    return work.passage(render(template, work.recipe, marked=work.marked, **values)).render()


def request(user: str, work: Work) -> Prompt:
    return Prompt(render("editor_role", work.recipe), user, output_limit=work.est_out + 600)


def fidelity_task(work: Work) -> str:
    flags = (
        check_chunk(work.sources, work.translations, work.recipe.pair, work.terms())
        if work.texts
        else []
    )
    hints = [wire.one_line(f"[{flag.index + 1}] {flag.detail}") for flag in flags]
    return task("fidelity", work, hints=hints[:_MOST_HINTS])


def style_task(work: Work) -> str:
    return task("style", work)


def judge(work: Work, replies: Sequence[str]) -> Verdict:
    """Applies the edits that fit. All are placed in the text as the model saw it."""
    splices: dict[str, list[Splice]] = defaultdict(list)
    rounds: list[list[tuple[Edit, str]] | None] = []
    for edits in map(read_edits, replies):
        rounds.append(
            None
            if edits is None
            else [(edit, why) for edit in edits if (why := _admit(edit, work, splices))]
        )
    readable = [rejected for rejected in rounds if rejected is not None]
    rejected = readable[-1] if readable else []
    # A repair that sends nothing has withdrawn the edits that it was asked for.
    noted = readable[0] if len(readable) > 1 and not read_edits(replies[-1]) else rejected

    texts: dict[str, str] = {}
    undone: list[str] = []
    for segment in work.segments:
        if (placed := splices.get(segment.key)) and segment.key not in work.locked:
            text = work.texts[segment.key]
            harms = _harmful(work, segment.text, text, placed)
            undone += [
                f"edit of “{text[s.start : s.end][:60]}” undone: {why}" for s, why in harms.items()
            ]
            texts[segment.key] = apply(text, (each for each in placed if each not in harms))
    return Verdict(
        texts={key: text for key, text in texts.items() if text != work.texts[key]},
        notes=[f"edit of “{edit.find[:60]}” rejected: {why}" for edit, why in noted] + undone,
        fault=None if readable else "the model's answer was not a list of edits",
        repair=render("edit_repair", work.recipe, rejected=rejected)
        if rejected or not readable
        else None,
        tally={
            "answers": 1,
            "compliant": int(rounds[0] == []),
            "applied": sum(len(splices[key]) for key in texts) - len(undone),
            "rejected": sum(map(len, readable)),
            "undone": len(undone),
        },
    )


def guard(work: Work, source: str, before: str, after: str) -> str | None:
    """Why a change to a segment must be undone."""
    return harm(source, before, after, work.bank.found_in(source), work.recipe.pair)


def _harmful(work: Work, source: str, text: str, splices: list[Splice]) -> dict[Splice, str]:
    """They are weighed together first, since one edit may put back what another takes out."""
    if not (why := guard(work, source, text, apply(text, splices))):
        return {}
    for splice in splices[:_MOST_SUSPECTS]:
        if not guard(work, source, text, apply(text, (s for s in splices if s != splice))):
            return {splice: why}
    kept: list[Splice] = []
    harms = {}
    for splice in splices:
        if why := guard(work, source, text, apply(text, [*kept, splice])):
            harms[splice] = why
        else:
            kept.append(splice)
    return harms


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


FIDELITY = Pass(
    "fidelity",
    "W2",
    "editor",
    unedited,
    lambda work: request(fidelity_task(work), work),
    judge,
    prepare=respelt,
)
STYLE = Pass("style", "W2", "editor", unedited, lambda work: request(style_task(work), work), judge)
