"""The commands that take a book."""

import typer

from orchestrator.cli import parameters


def demo(output: parameters.Output = "wavebook-demo.ru.txt") -> int:
    """Take the bundled story through every wave, from recorded replies."""
    from pathlib import Path

    from orchestrator.cli.run_demo import run_demo

    return run_demo(Path(str(output)))


def translate(
    context: typer.Context,
    path: parameters.Book,
    to: parameters.To = None,
    from_: parameters.From = None,
    output: parameters.Output = None,
    model: parameters.Model = None,
    editor_model: parameters.EditorModel = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: parameters.Budget = None,
    daily_budget: parameters.DailyBudget = None,
    call_budget: parameters.CallBudget = None,
    concurrency: parameters.Concurrency = None,
    chapters: parameters.Chapters = None,
    brief: parameters.Brief = None,
    glossary: parameters.Glossary = None,
    redo: parameters.Redo = None,
    book: parameters.BookName = None,
    encoding: parameters.Encoding = None,
    chapter_pattern: parameters.ChapterPattern = None,
    keep_line: parameters.KeepLine = None,
    bilingual: parameters.Bilingual = None,
    fallback_model: parameters.FallbackModel = None,
    signoff: parameters.Signoff = None,
    at: parameters.At = None,
    off_peak: parameters.OffPeak = None,
    batch: parameters.Batch = None,
    config: parameters.Config = None,
    anyway: parameters.Anyway = False,
    yes: parameters.Yes = False,
    json: parameters.Json = False,
) -> int:
    """Translate a book. The same command resumes it."""
    from config.settings import Settings
    from orchestrator.cli.driver import Driver
    from orchestrator.planning.options import Options

    options = Options.parse(parameters.given(context))
    driver = Driver(Settings())
    return driver.finish(driver.start(options), json)


def estimate(
    context: typer.Context,
    path: parameters.Book,
    to: parameters.To = None,
    from_: parameters.From = None,
    model: parameters.Model = None,
    editor_model: parameters.EditorModel = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: parameters.Budget = None,
    concurrency: parameters.Concurrency = None,
    chapters: parameters.Chapters = None,
    brief: parameters.Brief = None,
    glossary: parameters.Glossary = None,
    redo: parameters.Redo = None,
    book: parameters.BookName = None,
    encoding: parameters.Encoding = None,
    chapter_pattern: parameters.ChapterPattern = None,
    keep_line: parameters.KeepLine = None,
    off_peak: parameters.OffPeak = None,
    batch: parameters.Batch = None,
    config: parameters.Config = None,
    json: parameters.Json = False,
) -> None:
    """Show the calls, tokens, price and time of what is left to do."""
    from orchestrator.cli import show_runs
    from orchestrator.planning.options import Options
    from orchestrator.planning.survey import survey
    from workers.store.db import open_store

    options = Options.parse(parameters.given(context))
    with open_store().reading() as session:
        plan = survey(session, options)
    show_runs.estimate(plan, json)


COMMANDS = (demo, translate, estimate)
