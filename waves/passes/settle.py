"""W0.5: a model weighs the readers' evidence, and decides once what the whole book must keep to.

It takes at most three rounds, however long the book is: the main cast with the book's voice; the
other names, which see those; and then forms of address and refrains, which need the names.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter
from waves.glossary.bank import Term
from waves.passes.common import reply_forms
from waves.passes.common.contract import BookPass, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.whole_book import BookWork, Signoff, Step, WholeBook
from waves.passes.read import PASS as READ
from waves.sheet import questions, revising, wordings
from waves.sheet.answers import Answers, Decision
from waves.sheet.dossiers import Dossiers, spot
from waves.sheet.facts import Sheet
from waves.sheet.in_print import SPELLING, spellings
from waves.sheet.questions import Entry, Question
from waves.sheet.readings import Note

# Assumptions for the estimate: what one request holds and answers, and how fast a book fills one.
_FULL_INPUT, _FULL_OUTPUT, _CHUNKS_A_REQUEST = 3500, 1300, 40
_TOKENS_AN_ENTRY = 120


class Settle(BookPass):
    """What gets no answer is left to the drafts and their vote."""

    name, wave = "settle", "W0.5"
    reply_form = reply_forms.DECISIONS

    def switched_on(self, recipe: Recipe) -> bool:
        return READ.switched_on(recipe)

    def steps(self) -> Sequence[Callable[[WholeBook], Step]]:
        return self._ask_main, self._ask_rest, self._ask_wordings, self._close

    def request(self, work: BookWork) -> Prompt:
        entries = work.task["entries"]
        kinds = {entry["about"] for entry in entries}
        task = render("settle", work.recipe, kinds=kinds, learning=work.recipe.learning)
        return Prompt(
            system=render("settle_role", work.recipe),
            user="\n".join([*questions.lines(work.task), "", wire.TASK, task]),
            output_limit=500 + _TOKENS_AN_ENTRY * sum(len(entry["names"]) for entry in entries),
        )

    def judge(self, work: BookWork, replies: Sequence[str]) -> Verdict:
        decisions = Answers(work.task, work.recipe.pair.target).decisions(replies[-1])
        if not decisions and not replies[-1].strip(" *`\n").upper().startswith("NONE"):
            return Verdict(fault="the model's answer was not a list of decisions")
        return Verdict(result=decisions, tally={"decisions": len(decisions)})

    def split(self, work: BookWork) -> Sequence[BookWork]:
        return work.halves(work.task["entries"], lambda half: work.task | {"entries": half})

    def forecast(self, recipe: Recipe, chapters: Sequence[Chapter]) -> list[Forecast]:
        chunks = sum(len(chapter.chunks) for chapter in chapters if not chapter.paratext)
        prefix, share = instruction_tokens(render("settle_role", recipe)), min(chunks / 6, 1)
        names = Forecast(prefix, 500 + int(_FULL_INPUT * share), int(_FULL_OUTPUT * share))
        rest = Forecast(prefix, 500 + int(_FULL_INPUT * share) // 3, names.output // 4)
        return [names] * (bool(chunks) + chunks // _CHUNKS_A_REQUEST) + [rest] * (chunks > 1)

    def _ask_main(self, book: WholeBook) -> Step:
        sheet = book.sheet()
        respelt = list(revising.respelt_as_printed(sheet.bank, _printed(book, sheet)))
        sheet = sheet.revised(terms=respelt)
        dossiers = _dossiers(book, sheet)
        entries = [*wordings.style_entries(dossiers.voices(), book, sheet), *_names(dossiers, book)]
        main = next(questions.batches(entries), [])
        return Step(tasks=_questions([main] * bool(main), sheet, round_=1), terms=respelt)

    def _ask_rest(self, book: WholeBook) -> Step:
        step, sheet = self._taken_in(book, round_=1)
        asked = {e["names"][0] for task, _ in self._asked(book, 1) for e in task["entries"]}
        decided = {term.source for term in step.terms}
        # Those who enter the story together are settled together: a family, a ladder of ranks.
        rest = sorted(
            (
                e
                for e in _names(_dossiers(book, sheet), book)
                if e["names"][0] not in asked | decided
            ),
            key=lambda entry: sheet.order(spot(entry["first"])),
        )
        return replace(step, tasks=_questions(questions.batches(rest), sheet, round_=2))

    def _ask_wordings(self, book: WholeBook) -> Step:
        step, sheet = self._taken_in(book, round_=2)
        # A name in print is kept although no model has been asked about it.
        rest = [
            term for source, term in _printed(book, sheet).items() if not sheet.bank.get(source)
        ]
        sheet = sheet.revised(terms=rest)
        dossiers = _dossiers(book, sheet)
        agreed, pairs = dossiers.addresses()
        entries = [*pairs, *wordings.refrain_entries(dossiers.chapters, book, sheet)]
        return replace(
            step,
            tasks=_questions(questions.batches(entries), sheet, round_=3),
            terms=[*step.terms, *rest],
            facts=[*step.facts, *dossiers.narrators(), *agreed],
        )

    def _close(self, book: WholeBook) -> Step:
        step, sheet = self._taken_in(book, round_=3)
        results = [result for _, result in book.answers(self.name)]
        step = replace(step, signoff=Signoff.DUE if results else Signoff.NEVER)
        if results and all(result is None for result in results):
            # The readings have been paid for. The next run settles them.
            return step
        entrances = _dossiers(book, sheet).entrances()
        return replace(step, facts=[*step.facts, *entrances], uses_up=READ.name)

    def _asked(self, book: WholeBook, round_: int) -> list[tuple[Question, list[Decision] | None]]:
        return [each for each in book.answers(self.name) if each[0]["round"] == round_]

    def _taken_in(self, book: WholeBook, round_: int) -> tuple[Step, Sheet]:
        """A round's answers as rows, and the sheet as it will be with them."""
        before = book.sheet()
        answered = [(q, result) for q, result in self._asked(book, round_) if result is not None]
        decisions = [each for _, result in answered for each in result]
        if not answered:
            return Step(), before
        new = revising.new_terms(decisions, before.bank, book.recipe, _printed(book, before))
        terms = {term.source: term for term in new}
        sheet = before.revised(terms=terms.values())
        facts = list(revising.new_facts(decisions, sheet, book.unfinished()))
        facts += (fact for each in answered for fact in revising.declined(*each))
        sheet = sheet.revised(facts)
        beings = {sheet.being(name) for name in (*terms, *(fact.subject for fact in facts))}
        terms |= {term.source: term for term in revising.with_genders(sheet, beings)}
        return Step(terms=list(terms.values()), facts=facts), sheet.revised(terms=terms.values())


def _dossiers(book: WholeBook, sheet: Sheet) -> Dossiers:
    notes = _notes(book)
    return Dossiers(notes, book.sources({note["chapter"] for note in notes}), sheet)


def _notes(book: WholeBook) -> list[Note]:
    return [note for result in book.unused_results(READ.name) for note in result or ()]


def _printed(book: WholeBook, sheet: Sheet) -> dict[str, Term]:
    ignored = book.ignored()
    notes = (n for n in _notes(book) if n["about"] == SPELLING and n["name"] not in ignored)
    return spellings(sorted(notes, key=lambda note: sheet.order(spot(note))))


def _names(dossiers: Dossiers, book: WholeBook) -> list[Entry]:
    ignored = book.ignored()
    return [entry for entry in dossiers.names() if entry["names"][0] not in ignored]


def _questions(batches: Iterable[list[Entry]], sheet: Sheet, round_: int) -> list[Question]:
    related = wordings.Related(sheet)
    return [Question(round=round_, settled=related.lines(b), entries=b) for b in batches]


PASS = Settle()
