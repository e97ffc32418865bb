"""W1.5, in two steps: choose the spellings, and once a model has been asked, link the aliases.

On a long book each step computes for a while, so it works from a snapshot, and its result is
stored only if the run and the bank have not changed meanwhile.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlmodel import Session, select

from config.recipe import Recipe
from orchestrator.books import glossary
from orchestrator.scheduling import stages
from waves.book import Segment
from waves.glossary import entities
from waves.glossary.bank import Bank, Term
from waves.glossary.mining import mine
from waves.glossary.names import confirm
from waves.glossary.names.links import Link, standing
from waves.glossary.vote import harmonise, settle
from waves.language.marks import plain
from waves.language.russian.dictionary import analyzer
from waves.language.transcription.systems import transcribe
from waves.passes.order import NAMES
from workers.store.chapters import current, load_cut, revisions, run_chapters
from workers.store.db import Store
from workers.store.jobs import UNPUBLISHED
from workers.store.runs import stop_run
from workers.store.tables import Job, Run, RunState, Translation
from workers.store.terms import Evidence, ignored_sources, load_sightings, load_terms, save_terms

_QUOTATIONS = 3
# To each side of the line that a question quotes.
_LINES = 4


def take_step(store: Store, run_id: str) -> str | None:
    """Says what was done, or None if nothing was due."""
    outcome = None
    while True:
        with store.reading() as session:
            run = session.get_one(Run, run_id)
            if not stages.bank_due(session, run):
                return outcome
            version = _version(session, run)
            evidence: Evidence = {}
            questions: list[confirm.Question] = []
            if run.voted:
                terms = _linked(session, run)
            else:
                terms, evidence, questions = _voted(session, run)
        with store.writing() as session:
            run = session.get_one(Run, run_id)
            if stages.bank_due(session, run) and _version(session, run) == version:
                save_terms(session, run.translation_id, terms, evidence)
                if run.voted:
                    _open_editing(session, run, new_terms=bool(terms))
                else:
                    _ask(session, run, questions)
                    run.voted, outcome = True, f"{len(terms)} terms · {len(questions)} questions"
                outcome = outcome or "aliases linked"


def undecided(session: Session, run: Run) -> tuple[int, Bank]:
    """Between the steps: the bank's version, and the terms that the model's answers may change."""
    terms = load_terms(session, run.translation_id)
    links = _open_links(terms, Recipe.model_validate(run.recipe))
    return _version(session, run), Bank(entities.undecided(terms, links))


def load_dictionaries(recipe: Recipe) -> None:
    if recipe.pair.target.code == "ru":
        analyzer()
    if recipe.transcription:
        transcribe("一", recipe.transcription)


def _version(session: Session, run: Run) -> int:
    return session.get_one(Translation, run.translation_id).bank_version


def _voted(session: Session, run: Run) -> tuple[list[Term], Evidence, list[confirm.Question]]:
    recipe = Recipe.model_validate(run.recipe)
    ignored = ignored_sources(session, run.translation_id)
    settled = {term.source: term for term in load_terms(session, run.translation_id)}
    seen = [t for t in load_sightings(session, run.translation_id) if t.source not in ignored]
    drafts = list(_drafts(session, run))
    known = {*ignored, *settled, *(term.source for term in seen)}
    seen += mine(((s.text, text) for s, text in drafts if text), known, recipe.pair)
    changed = settle(seen, settled, recipe.pair, recipe.transcription)
    terms = settled | {term.source: term for term in changed}

    bank = Bank(terms.values())
    evidence: dict[str, tuple[int, list[str]]] = {}
    quotes: dict[str, str] = {}
    for index, (segment, _) in enumerate(drafts):
        for term in bank.found_in(segment.text):
            count, keys = evidence.get(term.source, (0, []))
            evidence[term.source] = count + 1, [*keys, segment.key][:_QUOTATIONS]
            if not count:
                quotes[term.source] = _quotation(drafts, index, term.source)
    asking = recipe.knobs.passes.names and not recipe.editor.profile.specialist
    questions = [
        confirm.Question(a=a, a_quote=quotes.get(a, ""), b=b, b_quote=quotes.get(b, ""))
        for a, b in (
            (link.a, link.b) for link in _open_links(list(terms.values()), recipe) if asking
        )
        if a in quotes or b in quotes
    ]
    written = {*evidence, *(term.source for term in changed)}
    return [term for term in terms.values() if term.source in written], evidence, questions


def _drafts(session: Session, run: Run) -> Iterator[tuple[Segment, str | None]]:
    for entry in run_chapters(session, run):
        chapter = load_cut(session, entry.cut_id)
        texts = current(revisions(session, run, chapter.key))
        yield from ((segment, texts.get(segment.key)) for segment in chapter.segments)


def _quotation(drafts: Sequence[tuple[Segment, str | None]], index: int, name: str) -> str:
    """With the lines around, since a line of speech alone does not say who is spoken to."""
    before, text = (
        " ".join(plain(segment.text) for segment, _ in part)
        for part in (drafts[max(index - _LINES, 0) : index], drafts[index : index + _LINES + 1])
    )
    start = len(before) + 1 + max(text.find(name), 0)
    return confirm.quotation(f"{before} {text}", start, start + len(name))


def _open_links(terms: Sequence[Term], recipe: Recipe) -> list[Link[str]]:
    """A pair of terms that were both in the bank before has been decided."""
    new = {term.source for term in terms if not term.entity}
    links = entities.candidates(terms, recipe.pair) if new else []
    return [link for link in links if link.a in new or link.b in new]


def _ask(session: Session, run: Run, questions: Sequence[confirm.Question]) -> None:
    size = confirm.QUESTIONS_PER_REQUEST
    first_sample = Recipe.model_validate(run.recipe).first_sample
    for number, start in enumerate(range(0, len(questions), size)):
        session.add(
            Job(
                translation_id=run.translation_id,
                chapter_key="",
                run_id=run.id,
                position=-1,
                chunk=number,
                questions=list(questions[start : start + size]),
                pass_name=NAMES,
                segments=[],
                missing=[],
                bank_version=0,
                label=f"W1.5 names · part {number + 1}",
                sample=first_sample,
                published_at=UNPUBLISHED,
            )
        )


def _linked(session: Session, run: Run) -> list[Term]:
    """The rows that linking changes."""
    recipe = Recipe.model_validate(run.recipe)
    terms = load_terms(session, run.translation_id)
    asked = select(Job.questions, Job.result).filter_by(run_id=run.id, pass_name=NAMES)
    answers = {
        (question["a"], question["b"]): answer
        for questions, result in session.exec(asked)
        for question, answer in zip(questions or [], result or [], strict=False)
    }
    links = _open_links(terms, recipe)
    accepted = standing(links, (answers.get((link.a, link.b)) for link in links))
    entity = entities.link(terms, accepted, recipe.pair)
    before = set(terms)
    linked = harmonise([replace(term, entity=entity[term.source]) for term in terms])
    return [term for term in linked if term not in before]


def _open_editing(session: Session, run: Run, new_terms: bool) -> None:
    run.drafting = False
    disputed = glossary.disputes(session, run) if run.signoff else 0
    if run.signoff and (new_terms or disputed):
        stop_run(session, run.id, RunState.SIGNOFF, glossary.awaiting_signoff(disputed))
