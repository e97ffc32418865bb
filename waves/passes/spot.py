"""W1.6: a model looks through each chapter for the rare words that need a translator's note."""

from collections.abc import Sequence

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter
from waves.language.marks import plain
from waves.language.scripts import has_words
from waves.passes.common import forecast, reply_forms
from waves.passes.common.contract import ChapterPass, Failure, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.scopes import Covered, Scope
from waves.passes.common.work import Work
from waves.sheet.facts import Spot
from waves.sheet.footnotes import Room

# What the reader would lose without a note. Words that are only curious get none.
_WEIGHTS = {"scene": 2, "line": 1}
_LONGEST_WORDS = 80
# An assumption for the estimate. Most chapters get NONE.
_ANSWER_TOKENS = 20


class Spotting(ChapterPass):
    """It reads only the source, which is half the price, and so no setting outdates it."""

    name, wave = "spot", "W1.6"
    reply_form = reply_forms.HARD_WORDS
    failure = Failure.NOTE
    needs_drafts = False

    def switched_on(self, recipe: Recipe) -> bool:
        return recipe.knobs.passes.footnotes

    def scopes(self, recipe: Recipe, chapter: Chapter, covered: Covered) -> list[Scope]:
        return [] if chapter.paratext else super().scopes(recipe, chapter, covered)

    def request(self, work: Work) -> Prompt | None:
        if not Room(work.sheet).is_free(Spot(work.chapter.key, work.start)):
            return None
        lines = [wire.CHAPTER, *wire.numbered(map(plain, work.sources)), "", wire.TASK]
        user = "\n".join([*lines, render("spot", work.recipe)])
        return Prompt(render("spot_role", work.recipe), user, output_limit=400)

    def judge(self, work: Work, replies: Sequence[str]) -> Verdict:
        lines = [fields for kind, fields in wire.records(replies[-1]) if kind in ("PUN", "CUSTOM")]
        if not lines and not wire.says_none(replies[-1]):
            return Verdict(fault="the model's answer was not a list of words that need a note")
        text = plain("\n".join(work.sources))
        found = {
            words: weight
            for quoted, *rest in lines
            if (words := quoted.strip("\"'“”「」«»")) in text and len(words) <= _LONGEST_WORDS
            if has_words(words) and rest and (weight := _WEIGHTS.get(rest[0].lower()))
        }
        return Verdict(result=[{"chapter": work.chapter.key, "found": found}])

    def forecast(self, work: Work) -> Forecast:
        return Forecast(
            prefix=instruction_tokens(render("spot_role", work.recipe)),
            input=forecast.source_tokens(work) + forecast.marker_tokens(work),
            output=_ANSWER_TOKENS,
        )


PASS = Spotting()
