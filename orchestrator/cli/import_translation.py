"""`wavebook book import --source`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import typer

from config.errors import InputError
from config.money import show as money
from config.plurals import count
from config.resolve import resolve_models
from config.settings import Settings
from orchestrator.cli import show_books
from orchestrator.cli.asking import agrees
from orchestrator.cli.driver import Driver
from orchestrator.cli.exit_statuses import WHOLE
from orchestrator.cli.printing import remark
from orchestrator.planning.plan import Plan
from orchestrator.planning.remembered import with_remembered
from orchestrator.planning.takeover import Takeover, TakeoverOptions, learning_plan, survey_takeover
from orchestrator.scheduling.taking_over import store_takeover

_LEARNING = "learn the translator's names, forms of address, refrains and voice"
_EXAMPLE_MODEL = "deepseek:deepseek-flash"
_MOST_NAMED = 5


def import_translation(name: str, earlier: str, source: str, given: Mapping[str, Any]) -> int:
    driver = Driver(Settings())
    driver.store.check()
    with driver.store.reading() as session:
        given = with_remembered(session, name, given)
        options = TakeoverOptions.parse({**given, "book": name, "path": source, "earlier": earlier})
        takeover = survey_takeover(session, options)
    for line in _findings(takeover):
        remark(line)
    # A budget is a yes, as it is for `book add`, unless something is amiss.
    agreed = options.yes or (options.budget is not None and not takeover.needs_consent)
    if takeover.plan.chapters and not (agreed or agrees("Import it?")):
        raise InputError("nothing was imported: add --yes to import it as it is")
    with driver.store.writing() as session:
        run = store_takeover(session, takeover)
    with driver.store.reading() as session:
        show_books.after_run(session, run)
        plan = learning_plan(session, takeover.plan, takeover.chapters, run.translation_id)

    if not (plan.estimate.calls or plan.resumes):
        if (example := _with_example_model(plan).estimate).calls and not _can_read(plan):
            remark(
                f"To {_LEARNING}, repeat the command with a --model that can read. With "
                f"{_EXAMPLE_MODEL}, say, it is about {money(example.cost)}."
            )
        return WHOLE
    remark(f"Wavebook can now {_LEARNING}, for about {money(plan.estimate.cost)}.")
    try:
        run = driver.start_plan(plan)
    except (InputError, typer.Abort) as refusal:
        reason = f": {refusal}" if str(refusal) else "."
        remark(f"The import is stored, and the same command can learn from it later{reason}")
        return WHOLE
    return driver.finish(run, as_json=False)


def _can_read(plan: Plan) -> bool:
    return not plan.recipe.editor.profile.specialist


def _with_example_model(plan: Plan) -> Plan:
    (model,) = resolve_models([_EXAMPLE_MODEL], None, None)
    return replace(plan, recipe=plan.recipe.model_copy(update={"editor": model}))


def _findings(takeover: Takeover) -> Iterator[str]:
    yield from takeover.warnings
    new = [each.chapter for each in takeover.plan.chapters]
    if not new:
        yield f"{takeover.plan.book_name} has all of this translation already."
        return
    if takeover.plan.doubt:
        yield takeover.plan.doubt
    segments, left_out, with_more = takeover.segments, takeover.left_out, takeover.with_more
    chapters = count(sum(not chapter.paratext for chapter in new), "chapter")
    yield f"Aligned {chapters} with {count(len(segments), 'paragraph')} of the source."
    if left_out:
        yield f"Paragraphs that the translator left out: {left_out}. They stay out, flagged."
    if with_more:
        yield f"Places with text that the source lacks: {with_more}. It is kept there, and flagged."
    if takeover.unplaced:
        yield f"No source was found for {_named(takeover.unplaced)}: kept with the chapter before."
    if takeover.doubtful:
        yield f"Only the number agrees with the source in {_named(takeover.doubtful)}."
    if takeover.untranslated:
        yield f"Chapters of the source that it does not cover: {takeover.untranslated}."
    if takeover.replaced:
        yield (
            f"Chapters whose present text and corrections it replaces: {takeover.replaced}. "
            "Those stay in the history."
        )


def _named(headings: Sequence[str]) -> str:
    named = ", ".join(f"“{heading[:60]}”" for heading in headings[:_MOST_NAMED])
    return named + f" and {len(headings) - _MOST_NAMED} more" * (len(headings) > _MOST_NAMED)
