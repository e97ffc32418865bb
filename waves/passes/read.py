"""W0.5: a model reads each chapter by itself, and reports facts with their quotations."""

from collections.abc import Sequence

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter
from waves.passes.common import forecast, reply_forms
from waves.passes.common.contract import ChapterPass, Failure, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.scopes import Covered, Scope
from waves.passes.common.work import Work
from waves.sheet.readings import Reading

# A few corrected paragraphs are not worth a reading of their own.
_FEWEST_SEGMENTS = 6
# Assumptions for the estimate: the notes on any chapter, and as a share of its translation.
_NOTES_TOKENS, _NOTES_SHARE = 300, 0.08


class Read(ChapterPass):
    """No setting outdates a reading: it is about the source alone."""

    name, wave = "read", "W0.5"
    reply_form = reply_forms.NOTES
    # The chapter is then drafted with what the others have shown.
    failure = Failure.NOTE
    needs_drafts = False

    def scopes(self, recipe: Recipe, chapter: Chapter, covered: Covered) -> list[Scope]:
        """Text that was translated unread is read only on request."""
        if recipe.knobs.passes.read != "all":
            drafted = {key: {job} for key, job in covered.drafted.items()}
            covered = Covered({**drafted, **covered.own}, covered.drafted)
        least = min(_FEWEST_SEGMENTS, len(chapter.segments))
        unread = [] if chapter.paratext else super().scopes(recipe, chapter, covered)
        return [scope for scope in unread if scope.end - scope.start >= least]

    def request(self, work: Work) -> Prompt:
        known = [term.source for term in (*work.slice.people, *work.terms())]
        lines = [wire.KNOWN, *wire.listed([", ".join(sorted({*known}))]), ""] if known else []
        lines += [wire.CHAPTER, *wire.numbered(work.sources), ""]
        return Prompt(
            system=render("read_role", work.recipe),
            user="\n".join([*lines, wire.TASK, render("read", work.recipe)]),
            output_limit=1200 + work.est_out // 4,
        )

    def judge(self, work: Work, replies: Sequence[str]) -> Verdict:
        reading = Reading(work.chapter.key, work.start, work.sources, work.recipe.pair.target)
        notes = reading.notes(replies[-1])
        if not reading.lines:
            return Verdict(fault="the model's answer was not a list of notes")
        return Verdict(result=notes, tally={"notes": len(notes), "unproven": reading.dropped})

    def forecast(self, work: Work) -> Forecast:
        return Forecast(
            prefix=instruction_tokens(render("read_role", work.recipe)),
            input=forecast.source_tokens(work) + forecast.marker_tokens(work),
            output=_NOTES_TOKENS + int(work.est_out * _NOTES_SHARE),
        )


PASS = Read()
