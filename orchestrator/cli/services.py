"""The commands that stay up."""

from typing import Annotated

import typer

Threads = Annotated[
    int, typer.Option(min=1, max=1024, metavar="N", help="Jobs that the worker runs at once.")
]


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="Flower's port.")] = 5555,
    concurrency: Threads = 64,
) -> None:
    """Run Redis, a worker and Flower on this machine, for `celery call` and for other commands."""
    from config.settings import Settings
    from orchestrator.embedded.serve import serve as run

    run(Settings(), port, concurrency)


def worker(concurrency: Threads = 64) -> None:
    """Add a worker to WAVEBOOK_REDIS_URL, or to a running `wavebook serve`."""
    import os
    import socket

    from config.errors import InputError
    from config.settings import Settings
    from orchestrator.celery import app
    from orchestrator.embedded.stack import shared_redis
    from workers.store.db import Store

    settings = Settings()
    if shared_redis(settings) is None:
        raise InputError("there is no Redis: set WAVEBOOK_REDIS_URL, or start `wavebook serve`")
    # Celery would log a failure to open it and carry on.
    Store(settings.database)
    app.Worker(
        hostname=f"wavebook-{os.getpid()}@{socket.gethostname()}",
        concurrency=concurrency,
        loglevel="WARNING",
        without_gossip=True,
        without_mingle=True,
    ).start()


def rehearse(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8400,
    latency: Annotated[
        float, typer.Option(min=0, max=3600, metavar="S", help="Seconds that a call takes.")
    ] = 0,
    memory: Annotated[
        str | None, typer.Option(metavar="FILE", help="JSON Lines of src and dst to replay.")
    ] = None,
    log: Annotated[
        str | None, typer.Option(metavar="FILE", help="Append a JSON line for each call.")
    ] = None,
) -> None:
    """Run the rehearsal server alone, and print its address."""
    import json
    import threading
    from contextlib import ExitStack
    from pathlib import Path

    from config.errors import InputError
    from orchestrator.rehearsal.answers import Actor
    from orchestrator.rehearsal.memory import read_memory
    from orchestrator.rehearsal.server import RehearsalServer

    actor = Actor(memory=read_memory(Path(memory)) if memory else {})
    with ExitStack() as stack:
        try:
            server = stack.enter_context(RehearsalServer(port, actor, latency))
            if log:
                file = stack.enter_context(Path(log).open("ab", buffering=0))
                server.log = lambda entry: file.write(f"{json.dumps(entry)}\n".encode())
        except OSError as error:
            raise InputError(
                f"cannot use {error.filename or f'port {port}'}: {error.strerror}"
            ) from None
        print(server.url, flush=True)
        threading.Event().wait()


COMMANDS = (serve, worker, rehearse)
