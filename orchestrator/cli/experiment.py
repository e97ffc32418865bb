"""`wavebook experiment`."""

from typing import Annotated

import typer

from orchestrator.cli import flags

Plan = Annotated[
    str,
    typer.Argument(
        metavar="PLAN",
        help="A plan file, or a ready plan: q0 no editor, q1 logical cuts, q2a editing by chapter, "
        "q2b chunk sizes, q2c wide reading, q3a carryover, q3a-state scene state, q3b lookahead, "
        "q4a a stronger drafter, q4b diffs, q4c reflow, q5 seams.",
    ),
]
Judges = Annotated[
    list[str] | None, typer.Option(metavar="MODEL", help="A judge. Give two or more.")
]
Miner = Annotated[
    str | None, typer.Option(metavar="MODEL", help="Proposes the traps. Default: the editor.")
]
Rival = Annotated[str | None, typer.Option(metavar="MODEL", help="The other drafter, for q4a.")]
Traps = Annotated[str | None, typer.Option(metavar="FILE", help="Your traps, for the miner's.")]
Chapters = Annotated[str | None, typer.Option(metavar="RANGE", help="Default: 1-10.")]
Budget = Annotated[
    str | None, typer.Option(metavar="USD", help="For all arms and judges together.")
]
Folder = Annotated[
    str | None, typer.Option("--output", "-o", metavar="FOLDER", help="Where the results go.")
]


def experiment(
    context: typer.Context,
    plan: Plan,
    path: flags.Book,
    to: flags.To,
    model: flags.Model,
    from_: flags.From = None,
    editor_model: flags.EditorModel = None,
    rival_model: Rival = None,
    judge: Judges = None,
    miner: Miner = None,
    traps: Traps = None,
    base_url: flags.BaseUrl = None,
    price: flags.Price = None,
    budget: Budget = None,
    concurrency: flags.Concurrency = None,
    chapters: Chapters = None,
    brief: flags.Brief = None,
    glossary: flags.Glossary = None,
    encoding: flags.Encoding = None,
    chapter_pattern: flags.ChapterPattern = None,
    config: flags.Config = None,
    output: Folder = None,
    yes: flags.Yes = False,
    json: flags.Json = False,
) -> int:
    """Find out which settings translate your book better. The same command resumes."""
    from importlib.util import find_spec

    from config.errors import InputError

    if not find_spec("scipy"):
        raise InputError("experiments need SciPy: in Wavebook's folder, install '.[experiments]'")

    from orchestrator.experiments.command import run_experiment
    from orchestrator.experiments.freeze import ExperimentOptions

    return run_experiment(ExperimentOptions.parse(flags.given(context)), json)


COMMANDS = (experiment,)
