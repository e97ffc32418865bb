"""The commands that stay up."""

from typing import Annotated

import typer

Threads = Annotated[
    int, typer.Option(min=1, max=1024, metavar="N", help="Jobs that the worker runs at once.")
]
PagePort = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=65535,
        metavar="N",
        help="The review page's port: by default 8555, if it is free.",
    ),
]


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="Flower's port.")] = 5555,
    review_port: PagePort = None,
    concurrency: Threads = 64,
) -> None:
    """Run the review page, Redis, a worker and Flower on this machine."""
    from config.settings import Settings
    from orchestrator.cli.run_serve import serve as run

    run(Settings(), port, review_port, concurrency)


def review(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback opens it to the network.")
    ] = "127.0.0.1",
    port: PagePort = None,
) -> None:
    """Run the review page alone. It uses the workers of WAVEBOOK_REDIS_URL, if there are any."""
    import signal
    import threading
    from contextlib import suppress

    from config.settings import Settings
    from orchestrator.embedded.stack import configured_redis
    from orchestrator.review.server import listen, open_page

    settings = Settings()
    configured_redis(settings)
    listener = listen(host, port, "--host and --port")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(open_page(settings, listener, own_keys=False), flush=True)
        threading.Event().wait()


def worker(concurrency: Threads = 64) -> None:
    """Add a worker to WAVEBOOK_REDIS_URL, or to a running `wavebook serve`."""
    import os
    import socket

    from config.errors import InputError
    from config.settings import Settings
    from orchestrator.celery import app
    from orchestrator.embedded.stack import ONLY_RUN_VARIABLE, shared_redis
    from workers.app import use_redis

    settings = Settings()
    if (redis_url := shared_redis(settings)) is None:
        raise InputError("there is no Redis: set WAVEBOOK_REDIS_URL, or start `wavebook serve`")
    use_redis(redis_url)
    app.Worker(
        hostname=f"wavebook-{os.getpid()}@{socket.gethostname()}",
        concurrency=concurrency,
        loglevel="WARNING",
        # No Flower watches a command's own worker.
        task_events=not os.environ.get(ONLY_RUN_VARIABLE),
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


COMMANDS = (serve, review, worker, rehearse)
