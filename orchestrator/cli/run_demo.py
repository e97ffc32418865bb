"""`wavebook demo`: the real system, in a throwaway home, against recorded replies."""

import tempfile
from pathlib import Path
from typing import Any

from config.errors import WavebookError
from config.settings import Settings
from orchestrator.books.export import export
from orchestrator.cli import show_runs
from orchestrator.cli.driver import Driver
from orchestrator.cli.exit_statuses import STOPPED, WHOLE
from orchestrator.demo import recordings
from orchestrator.demo.narration import narrate
from orchestrator.rehearsal.answers import Actor
from orchestrator.rehearsal.server import RehearsalServer
from workers.store.tables import FINISHED


def run_demo(output: Path) -> int:
    print("A model wrote this story, and a model wrote each reply that is now played back.")
    print(
        "One fault is planted in a draft, for the seam pass: “{}” became “{}”".format(
            *recordings.PLANTED
        )
    )
    calls: list[dict[str, Any]] = []
    with (
        tempfile.TemporaryDirectory(prefix="wavebook-demo-") as home,
        RehearsalServer(
            0, Actor(recordings=recordings.planted(recordings.recordings())), 0.2, calls.append
        ) as server,
    ):
        driver = Driver(Settings(home=Path(home), redis_url=None, database_url=None))
        run = driver.follow(driver.start(recordings.options(server.url, output)))
        if unrecorded := sum(not call["replayed"] for call in calls):
            raise WavebookError(f"{unrecorded} requests of the demo have no recorded reply")
        if run.state not in FINISHED:
            print(f"The demo is {run.state}: {run.reason}")
            return STOPPED
        with driver.store.reading() as session:
            print(
                "",
                *narrate(session, run),
                f"\nThe original is {recordings.STORY}",
                sep="\n",
                flush=True,
            )
        show_runs.exported(export(driver.store, run))
    return WHOLE
