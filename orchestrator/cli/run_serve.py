"""`wavebook serve`: the embedded stack, kept up, with the review page and Flower."""

import json
import secrets
import shlex
import signal
import socket
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from config.errors import InputError
from config.settings import Settings
from orchestrator.embedded.child_processes import python
from orchestrator.embedded.stack import Stack, configured_redis
from orchestrator.review.server import LOOPBACK, listen, open_page
from workers.app import WORKER_KEY, connect
from workers.store.db import Store

FLOWER_COLUMNS = "name,state,result,runtime,received,worker"
_USER = "wavebook"


def serve(settings: Settings, port: int, review_port: int | None, threads: int) -> None:
    redis_url = configured_redis(settings)
    Store(settings.database).check()
    with Stack(settings) as stack:
        try:
            stack.enter_context(FileLock(settings.home / "serve.lock", timeout=0))
            with listen(LOOPBACK, port, "--port"):
                # While Flower's port is held, so that the page cannot take it.
                listener = listen(LOOPBACK, review_port, "--review-port")
        except Timeout:
            raise InputError(f"`wavebook serve` is already running for {settings.home}") from None
        signal.signal(signal.SIGTERM, signal.default_int_handler)

        if redis_url is None:
            redis_url = stack.start_redis()
            settings.serve_address_file.write_text(redis_url, encoding="utf-8")
            stack.callback(settings.serve_address_file.unlink, missing_ok=True)
        worker = stack.start_worker(redis_url, threads)
        password = settings.flower_password or secrets.token_urlsafe(12)
        flower = python("celery", "-A", "orchestrator", "flower", "--address=127.0.0.1")
        flower += [f"--port={port}", f"--tasks-columns={FLOWER_COLUMNS}"]
        # In the environment, since any user can read a command line.
        stack.start("flower", flower, redis_url, {"FLOWER_BASIC_AUTH": f"{_USER}:{password}"})
        way_in = open_page(settings, listener, own_keys=settings.redis_url is None)

        with suppress(KeyboardInterrupt):
            # A busy machine may take long. A child that cannot start at all ends the wait.
            while not (_listening(port) and _has_worker(redis_url)):
                stack.revive()
                time.sleep(0.1)
            shown = "WAVEBOOK_FLOWER_PASSWORD" if settings.flower_password else password
            print(way_in)
            print(f"Flower: http://127.0.0.1:{port}/tasks  user: {_USER}  password: {shown}")
            print(
                f"Add a book on the page, or from a terminal:\n  {_call_line(settings)}",
                flush=True,
            )
            while True:
                stack.revive()
                time.sleep(0.5)
        print("Finishing the calls in flight. Ctrl-C again drops them.", file=sys.stderr)
        with suppress(KeyboardInterrupt):
            worker.wind_down()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _has_worker(redis_url: str) -> bool:
    with connect(redis_url) as redis:
        return bool(redis.exists(WORKER_KEY))


def _call_line(settings: Settings) -> str:
    """With the program's full path: `uv tool` and `pipx` put only `wavebook` on PATH."""
    example = {"path": str(Path.cwd() / "book.txt"), "to": "ru", "model": "rehearsal"}
    celery = str(Path(sysconfig.get_path("scripts")) / "celery")
    command = [celery, "-A", "orchestrator", "call", "wavebook.submit", "--kwargs"]
    home = f"WAVEBOOK_HOME={shlex.quote(str(settings.home))} " * (
        "home" in settings.model_fields_set
    )
    return home + shlex.join([*command, json.dumps(example, ensure_ascii=False)])
