"""The commands that take a book."""

import typer

from orchestrator.cli import flags


def demo(output: flags.Output = "wavebook-demo.ru.txt") -> int:
    """Take the bundled story through every wave, from recorded replies."""
    from pathlib import Path

    from orchestrator.cli.demo import run_demo

    return run_demo(Path(str(output)))


def translate(
    context: typer.Context,
    path: flags.Book,
    to: flags.To,
    from_: flags.From = None,
    output: flags.Output = None,
    model: flags.Model = None,
    editor_model: flags.EditorModel = None,
    base_url: flags.BaseUrl = None,
    price: flags.Price = None,
    budget: flags.Budget = None,
    daily_budget: flags.DailyBudget = None,
    call_budget: flags.CallBudget = None,
    concurrency: flags.Concurrency = None,
    chapters: flags.Chapters = None,
    brief: flags.Brief = None,
    glossary: flags.Glossary = None,
    redo: flags.Redo = None,
    book: flags.BookName = None,
    encoding: flags.Encoding = None,
    chapter_pattern: flags.ChapterPattern = None,
    bilingual: flags.Bilingual = None,
    fallback_model: flags.FallbackModel = None,
    signoff: flags.Signoff = None,
    at: flags.At = None,
    off_peak: flags.OffPeak = None,
    batch: flags.Batch = None,
    config: flags.Config = None,
    yes: flags.Yes = False,
    json: flags.Json = False,
) -> int:
    """Translate a book. The same command resumes it."""
    from config.settings import Settings
    from orchestrator.cli.driver import Driver
    from orchestrator.runs.options import Options

    options = Options.parse(flags.given(context))
    driver = Driver(Settings())
    return driver.finish(driver.start(options), json)


def estimate(
    context: typer.Context,
    path: flags.Book,
    to: flags.To,
    from_: flags.From = None,
    model: flags.Model = None,
    editor_model: flags.EditorModel = None,
    base_url: flags.BaseUrl = None,
    price: flags.Price = None,
    budget: flags.Budget = None,
    concurrency: flags.Concurrency = None,
    chapters: flags.Chapters = None,
    brief: flags.Brief = None,
    glossary: flags.Glossary = None,
    redo: flags.Redo = None,
    book: flags.BookName = None,
    encoding: flags.Encoding = None,
    chapter_pattern: flags.ChapterPattern = None,
    off_peak: flags.OffPeak = None,
    batch: flags.Batch = None,
    config: flags.Config = None,
    json: flags.Json = False,
) -> None:
    """Show the calls, tokens, price and time of what is left to do."""
    from orchestrator.cli import show
    from orchestrator.runs.options import Options
    from orchestrator.runs.plan import survey
    from workers.store.db import open_store

    options = Options.parse(flags.given(context))
    with open_store().reading() as session:
        plan = survey(session, options)
    show.estimate(plan, json)


COMMANDS = (demo, translate, estimate)
