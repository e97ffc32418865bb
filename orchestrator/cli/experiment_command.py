"""`wavebook experiment`."""

from typing import Annotated

import typer

from orchestrator.cli import parameters

Plan = Annotated[
    str,
    typer.Argument(
        metavar="PLAN",
        help="A plan file, or a ready plan: q0 no editor, q1 logical cuts, q2a editing by chapter, "
        "q2b chunk sizes, q2c wide reading, q3a carryover, q3a-state scene state, q3b lookahead, "
        "q4a a stronger drafter, q4b diffs, q4c reflow, q5 seams, q6 reading first.",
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
    path: parameters.Book,
    model: parameters.Model,
    to: parameters.To = None,
    from_: parameters.From = None,
    editor_model: parameters.EditorModel = None,
    rival_model: Rival = None,
    judge: Judges = None,
    miner: Miner = None,
    traps: Traps = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: Budget = None,
    concurrency: parameters.Concurrency = None,
    chapters: Chapters = None,
    brief: parameters.Brief = None,
    glossary: parameters.Glossary = None,
    encoding: parameters.Encoding = None,
    chapter_pattern: parameters.ChapterPattern = None,
    config: parameters.Config = None,
    output: Folder = None,
    yes: parameters.Yes = False,
    json: parameters.Json = False,
) -> int:
    """Find out which settings translate your book better. The same command resumes."""
    from importlib.util import find_spec

    from config.errors import InputError

    if not find_spec("scipy"):
        raise InputError("experiments need SciPy: in Wavebook's folder, install '.[experiments]'")

    from orchestrator.cli.experiment_dialogue import run_experiment
    from orchestrator.experiments.definition import ExperimentOptions

    return run_experiment(ExperimentOptions.parse(parameters.given(context)), json)


COMMANDS = (experiment,)
