"""W1.5: code chooses each term's spelling, a model says which names are one person's, and code
links them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Prompt
from waves.book import Chapter, Segment
from waves.glossary import entities
from waves.glossary.bank import Bank, Term
from waves.glossary.mining import mine
from waves.glossary.names import confirm
from waves.glossary.names.links import Link, standing
from waves.glossary.vote import harmonise, settle
from waves.language.marks import plain
from waves.passes.common.contract import BookPass, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.reply_forms import ReplyForm
from waves.passes.common.whole_book import BookWork, Signoff, Step, WholeBook
from waves.passes.settle import PASS as SETTLE

_QUOTATIONS = 3
# To each side of the line that a question quotes.
_LINES = 4
# Assumptions for the estimate. A question has two quotations, and its answer is one word.
_CHUNKS_A_QUESTION, _QUESTION_TOKENS, _ANSWER_TOKENS = 10, 400, 5


def _unsure(lines: Sequence[str]) -> str:
    return "\n".join(f"[{n}] unsure" for n, _ in filter(None, map(wire.read_numbered, lines)))


class Names(BookPass):
    """A question that gets no answer is left to the rules."""

    name, wave = "names", "W1.5"
    reply_form = ReplyForm("# PAIRS", _unsure)

    def runs(self, recipe: Recipe) -> bool:
        """Its knob only spares the model. There must be a bank."""
        return True

    def steps(self) -> Sequence[Callable[[WholeBook], Step]]:
        return self._vote, self._link

    def request(self, work: BookWork) -> Prompt:
        return confirm.request(work.task, work.recipe.templates)

    def judge(self, work: BookWork, replies: Sequence[str]) -> Verdict:
        answers = confirm.judge(work.task, replies[-1])
        left = f"{answers.count(None)} pairs of names were left to the rules by the model"
        return Verdict(result=answers, notes=[left] * (None in answers))

    def split(self, work: BookWork) -> Sequence[BookWork]:
        return work.halves(work.task)

    def join(self, work: BookWork, parts: Sequence[tuple[BookWork, Verdict]]) -> Verdict:
        """An answer is known by its place."""
        answers = [each for part, got in parts for each in got.result or [None] * len(part.task)]
        return replace(super().join(work, parts), result=answers)

    def forecast(self, recipe: Recipe, chapters: Sequence[Chapter]) -> list[Forecast]:
        questions = sum(len(chapter.chunks) for chapter in chapters) // _CHUNKS_A_QUESTION
        prefix = instruction_tokens(confirm.request([], recipe.templates).system)
        size = confirm.QUESTIONS_PER_REQUEST
        counts = (min(left, size) for left in range(questions, 0, -size))
        return [Forecast(prefix, n * _QUESTION_TOKENS, n * _ANSWER_TOKENS) for n in counts]

    def undecided(self, book: WholeBook) -> Bank | None:
        if book.sheet().facts:
            # Any request may then show who is who, even of people whom its chapter does not name.
            return None
        terms = book.terms()
        return Bank(entities.undecided(terms, _open_links(terms, book.recipe)))

    def _vote(self, book: WholeBook) -> Step:
        recipe, ignored = book.recipe, book.ignored()
        settled = {term.source: term for term in book.terms()}
        seen = [term for term in book.sightings() if term.source not in ignored]
        drafts = [
            (segment, texts.get(segment.key))
            for chapter, texts in book.chapters()
            for segment in chapter.segments
        ]
        known = {*ignored, *settled, *(term.source for term in seen)}
        seen += mine(
            ((s.text, text) for s, text in drafts if text and not s.imported), known, recipe.pair
        )
        changed = settle(seen, settled, recipe.pair, recipe.transcription)
        terms = list((settled | {term.source: term for term in changed}).values())

        evidence, quotes = _mentions([segment for segment, _ in drafts], Bank(terms))
        links = _open_links(terms, recipe) if self.asks(recipe) else []
        questions = [
            confirm.Question(a=a, a_quote=quotes.get(a, ""), b=b, b_quote=quotes.get(b, ""))
            for a, b in ((link.a, link.b) for link in links)
            if a in quotes or b in quotes
        ]
        written, size = {*evidence, *(t.source for t in changed)}, confirm.QUESTIONS_PER_REQUEST
        return Step(
            tasks=[questions[start : start + size] for start in range(0, len(questions), size)],
            terms=[term for term in terms if term.source in written],
            evidence=evidence,
        )

    def _link(self, book: WholeBook) -> Step:
        terms = book.terms()
        answers = {
            (question["a"], question["b"]): answer
            for questions, result in book.answers(self.name)
            for question, answer in zip(questions, result or [], strict=False)
        }
        links = _open_links(terms, book.recipe)
        accepted = standing(links, (answers.get((link.a, link.b)) for link in links))
        entity = entities.link(terms, accepted, book.recipe.pair)
        before = set(terms)
        linked = harmonise([replace(term, entity=entity[term.source]) for term in terms])
        changed = [term for term in linked if term not in before]
        if book.answers(SETTLE.name):
            # A run stops for sign-off once, and this one has done so before its drafts.
            return Step(terms=changed)
        return Step(terms=changed, signoff=Signoff.DUE if changed else Signoff.IF_DISPUTED)


def _mentions(
    segments: Sequence[Segment], bank: Bank
) -> tuple[dict[str, tuple[int, list[str]]], dict[str, str]]:
    """By source form: its evidence, and a quotation of its first mention."""
    evidence: dict[str, tuple[int, list[str]]] = {}
    quotes: dict[str, str] = {}
    for index, segment in enumerate(segments):
        for term in bank.found_in(segment.text):
            count, keys = evidence.get(term.source, (0, []))
            evidence[term.source] = count + 1, [*keys, segment.key][:_QUOTATIONS]
            if not count:
                quotes[term.source] = _quotation(segments, index, term.source)
    return evidence, quotes


def _quotation(segments: Sequence[Segment], index: int, name: str) -> str:
    """With the lines around, since a line of speech alone does not say who is spoken to."""
    before, text = (
        " ".join(plain(segment.text) for segment in part)
        for part in (segments[max(index - _LINES, 0) : index], segments[index : index + _LINES + 1])
    )
    start = len(before) + 1 + max(text.find(name), 0)
    return confirm.quotation(f"{before} {text}", start, start + len(name))


def _open_links(terms: Sequence[Term], recipe: Recipe) -> list[Link[str]]:
    """A pair of terms that were both in the bank before has been decided."""
    new = {term.source for term in terms if not term.entity}
    links = entities.candidates(terms, recipe.pair) if new else []
    return [link for link in links if link.a in new or link.b in new]


PASS = Names()
