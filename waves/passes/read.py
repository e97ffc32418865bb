"""W0.5: a model reads each chapter by itself, and reports facts with their quotations.

An imported chapter is read beside its translation, to learn the ways of its translator.
"""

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
from waves.sheet.in_print import PrintedReading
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
        if chapter.import_digest and not recipe.learning:
            return []
        least = min(_FEWEST_SEGMENTS, len(chapter.segments))
        unread = [] if chapter.paratext else super().scopes(recipe, chapter, covered)
        return [scope for scope in unread if scope.end - scope.start >= least]

    def request(self, work: Work) -> Prompt:
        known = [term.source for term in (*work.slice.people, *work.terms())]
        lines = [wire.KNOWN, *wire.listed([", ".join(sorted({*known}))]), ""] if known else []
        lines += [wire.CHAPTER, *_chapter_lines(work), ""]
        return Prompt(
            system=_role(work),
            user="\n".join([*lines, wire.TASK, render("read", work.recipe)]),
            output_limit=(1200 + work.est_out // 4) * _notes_factor(work),
        )

    def judge(self, work: Work, replies: Sequence[str]) -> Verdict:
        passage, target = (work.chapter.key, work.start, work.sources), work.recipe.pair.target
        reading = Reading(*passage, target)
        if work.chapter.import_digest:
            reading = PrintedReading(*passage, _printed(work), target)
        notes = reading.notes(replies[-1])
        if not reading.lines:
            return Verdict(fault="the model's answer was not a list of notes")
        return Verdict(result=notes, tally={"notes": len(notes), "unproven": reading.dropped})

    def forecast(self, work: Work) -> Forecast:
        printed = work.est_out if work.chapter.import_digest else 0
        return Forecast(
            prefix=instruction_tokens(_role(work)),
            input=forecast.source_tokens(work) + forecast.marker_tokens(work) + printed,
            output=(_NOTES_TOKENS + int(work.est_out * _NOTES_SHARE)) * _notes_factor(work),
        )


def _role(work: Work) -> str:
    return render("learn_role" if work.chapter.import_digest else "read_role", work.recipe)


def _notes_factor(work: Work) -> int:
    """Beside a translation, every name has a line for its spelling too."""
    return 2 if work.chapter.import_digest else 1


def _printed(work: Work) -> list[str]:
    return [work.texts.get(segment.key, "") for segment in work.segments]


def _chapter_lines(work: Work) -> list[str]:
    sides = zip(wire.numbered(work.sources), _printed(work), strict=True)
    return [line for source, text in sides for line in (source, *wire.quoted(text))]


PASS = Read()
