"""The request and the judge of a pass that asks for anchored edits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Segment
from waves.checks.gates import check_segment
from waves.checks.guard import harm, worn_down
from waves.edits import Edit, Splice, apply, place, read_edits
from waves.language.scripts import has_words
from waves.language.sizes import output_tokens, own_tokens
from waves.passes.common import forecast, reply_forms
from waves.passes.common.contract import PASSAGE_SETTINGS, ChunkPass, Failure, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.work import Work

# How many edits of a segment are each tried as the one harmful edit.
_MOST_SUSPECTS = 8
# The edits, as a share of a passage's translation.
_EDITS_SHARE = 0.05


class EditingPass(ChunkPass):
    """Its task is the template of its name."""

    reply_form = reply_forms.EDITS
    failure = Failure.UNEDITED
    outdated_by: Sequence[str] = (*PASSAGE_SETTINGS, "editor_role.j2", "edit_*.j2")

    def values(self, work: Work) -> Mapping[str, object]:
        """For the task's template. For an estimate, the work has no translation."""
        return {}

    def task(self, work: Work) -> str:
        return render(self.name, work.recipe, marked=work.marked, **self.values(work))

    def request(self, work: Work) -> Prompt | None:
        user = work.passage(self.task(work)).render()
        return Prompt(render("editor_role", work.recipe), user, output_limit=work.est_out + 600)

    def judge(self, work: Work, replies: Sequence[str]) -> Verdict:
        return judge(work, replies)

    def forecast(self, work: Work) -> Forecast:
        shown = forecast.passage_tokens(work) + forecast.translation_tokens(work)
        if work.window != "neighbours":
            pair = work.recipe.pair
            around = "".join(segment.text for segment in (*work.preceding, *work.following))
            shown += own_tokens(around, pair.source) + output_tokens(around, pair)
        return Forecast(
            prefix=instruction_tokens(render("editor_role", work.recipe)),
            input=instruction_tokens(self.task(work)) + shown,
            output=forecast.MARKER_TOKENS + int(work.est_out * _EDITS_SHARE),
        )


def judge(work: Work, replies: Sequence[str]) -> Verdict:
    """Applies the edits that fit. All are placed in the text as the model saw it."""
    splices: dict[str, list[Splice]] = defaultdict(list)
    rounds: list[list[tuple[Edit, str]] | None] = []
    for reply in replies:
        edits = read_edits(reply, "\n".join(work.sources))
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
            harms = _harmful(work, segment, placed)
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


def guard(work: Work, segment: Segment, after: str) -> str | None:
    """Why a change to a segment must be undone."""
    source, before, pair = segment.text, work.texts[segment.key], work.recipe.pair
    return harm(source, before, after, work.bank.found_in(source), pair) or worn_down(
        source, work.drafts.get(segment.key, before), before, after, pair
    )


def _harmful(work: Work, segment: Segment, splices: list[Splice]) -> dict[Splice, str]:
    """They are weighed together first, since one edit may put back what another takes out."""
    text = work.texts[segment.key]
    if not (why := guard(work, segment, apply(text, splices))):
        return {}
    for splice in splices[:_MOST_SUSPECTS]:
        if not guard(work, segment, apply(text, (s for s in splices if s != splice))):
            return {splice: why}
    kept: list[Splice] = []
    harms = {}
    for splice in splices:
        if why := guard(work, segment, apply(text, [*kept, splice])):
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
