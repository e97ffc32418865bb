"""W1.6: code picks the few words that the book has room for, and a model writes their notes.

The writer sees the book only up to the words' first mention, and nothing of what was said about
them by whoever spotted them. So it has no later plot to give away.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter, Kind
from waves.language.marks import plain
from waves.language.scripts import count_letters, count_own
from waves.passes.common import reply_forms
from waves.passes.common.contract import BookPass, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.whole_book import BookWork, Step, WholeBook
from waves.passes.spot import PASS as SPOT
from waves.sheet.facts import About, Fact, Spot
from waves.sheet.footnotes import LONGEST_NOTE, Room, allowance

# The writer turns many down, so it is asked about this many times more than there is room for.
_SPARE = 2
_SEGMENTS_BEFORE = 6
# Assumptions for the estimate.
_PASSAGE_TOKENS, _NOTE_TOKENS = 900, 80


class Footnotes(BookPass):
    name, wave = "footnotes", "W1.6"
    reply_form = reply_forms.FOOTNOTE

    def steps(self) -> Sequence[Callable[[WholeBook], Step]]:
        return self._ask, self._keep

    def request(self, work: BookWork) -> Prompt:
        task = work.task
        lines = [
            *(wire.SOURCE, *wire.numbered(task["sources"]), ""),
            *(wire.TRANSLATION, *wire.numbered(task["texts"]), ""),
            *(wire.WORDS, *wire.quoted(task["words"]), ""),
            *(wire.TASK, render("footnotes", work.recipe)),
        ]
        return Prompt(render("footnotes_role", work.recipe), "\n".join(lines), output_limit=500)

    def judge(self, work: BookWork, replies: Sequence[str]) -> Verdict:
        notes = (fields for kind, fields in wire.records(replies[-1]) if kind == "NOTE")
        after, *rest = next(notes, [""])
        if not (text := " ".join(plain(" ".join(rest)).split())):
            declined = wire.says_none(replies[-1])
            return Verdict(fault=None if declined else "the model's answer was not a note")
        if 2 * count_own(text, work.recipe.pair.target) <= count_letters(text):
            return Verdict(fault="the model's note was in another language")
        if len(text) > LONGEST_NOTE:
            return Verdict(fault="the model's note was too long")
        note = {name: work.task[name] for name in ("words", "spot", "weight")}
        after = after.strip("\"'“”«»")
        return Verdict(
            result=note | {"text": text, "after": after * (after in work.task["texts"][-1])}
        )

    def forecast(self, recipe: Recipe, chapters: Sequence[Chapter]) -> list[Forecast]:
        prefix = instruction_tokens(render("footnotes_role", recipe))
        story = sum(not chapter.paratext for chapter in chapters)
        return [Forecast(prefix, _PASSAGE_TOKENS, _NOTE_TOKENS)] * min(story, allowance(story))

    def _ask(self, book: WholeBook) -> Step:
        parts = [part for result in book.unused_results(SPOT.name) for part in result or ()]
        found = sorted(
            (item for part in parts for item in part["found"].items()), key=lambda i: i[1]
        )
        looked_at = {part["chapter"] for part in parts}
        # A reader who met the words in an earlier run's chapter has got by without a note.
        fresh = (n for n in _first_mentions(dict(found), book) if n.since.chapter in looked_at)
        tasks = (_task(note, book) for note in Room(book.sheet(), _SPARE).filled(fresh))
        return Step(tasks=[task for task in tasks if task["texts"][-1]], uses_up=SPOT.name)

    def _keep(self, book: WholeBook) -> Step:
        written = (
            Fact(About.NOTE, n["words"], n["text"], "", Spot(*n["spot"]), n["after"], n["weight"])
            for n in filter(None, book.unused_results(self.name))
        )
        return Step(facts=list(Room(book.sheet()).filled(written)), uses_up=self.name)


def _first_mentions(weights: Mapping[str, int], book: WholeBook) -> Iterator[Fact]:
    """In the story's own text: a heading is no place for a note."""
    left = dict(weights)
    for chapter in book.sources() if left else ():
        for index, segment in enumerate(() if chapter.paratext else chapter.segments):
            text = "" if segment.kind is Kind.HEADING else plain(segment.text)
            for words in [words for words in left if words in text]:
                yield Fact(
                    About.NOTE, words, since=Spot(chapter.key, index), weight=left.pop(words)
                )


def _task(note: Fact, book: WholeBook) -> dict[str, Any]:
    key, index = note.since
    [chapter], texts = book.sources([key]), book.translation(key)
    shown = chapter.segments[max(index - _SEGMENTS_BEFORE, 0) : index + 1]
    return {
        "words": note.subject,
        "spot": [key, index],
        "weight": note.weight,
        "sources": [plain(segment.text) for segment in shown],
        "texts": [plain(texts.get(segment.key, "")) for segment in shown],
    }


PASS = Footnotes()
