"""The Redis and the workers that a command uses: shared ones, or its own."""

import time
from collections import defaultdict
from contextlib import ExitStack

from config.errors import InputError, WavebookError
from config.settings import Settings
from orchestrator.embedded.child_processes import Child, python
from orchestrator.embedded.valkey import unreachable, valkey

# Tells a private worker's reconciler to leave all runs alone but these, with spaces between.
ONLY_RUN_VARIABLE = "WAVEBOOK_ONLY_RUN"
# And to keep to this processor core.
CORE_VARIABLE = "WAVEBOOK_ONLY_CORE"
_WORKER_WAIT_SECONDS = 15
_MOST_RESTARTS_A_MINUTE = 5


class CannotRun(WavebookError):
    """A child process fails however often it is started."""


def configured_redis(settings: Settings) -> str | None:
    """WAVEBOOK_REDIS_URL, which must answer if it is set."""
    if settings.redis_url and (cause := unreachable(settings.redis_url)):
        raise InputError(f"cannot reach the Redis of WAVEBOOK_REDIS_URL: {cause}")
    return settings.redis_url


def shared_redis(settings: Settings) -> str | None:
    """The configured Redis or a running `wavebook serve`'s, if there is either."""
    url = configured_redis(settings) or settings.shared_redis()
    return url if url and not unreachable(url) else None


def await_worker(redis_url: str) -> None:
    from workers.app import WORKER_KEY, connect

    deadline = time.monotonic() + _WORKER_WAIT_SECONDS
    with connect(redis_url) as redis:
        while not redis.exists(WORKER_KEY):
            if time.monotonic() > deadline:
                raise InputError("no worker is connected to Redis: start `wavebook worker`")
            time.sleep(0.1)


class Stack(ExitStack):
    """Child processes, restarted when they die and killed when the block ends."""

    def __init__(self, settings: Settings, fork_workers: bool = False) -> None:
        super().__init__()
        self._settings, self._fork_workers = settings, fork_workers
        self._logs = settings.home / "logs"
        self._children: list[Child] = []
        self._restarts: dict[Child, list[float]] = defaultdict(list)

    def start_redis(self) -> str:
        url, child = self.enter_context(valkey(self._logs / "valkey.log"))
        self._children.append(child)
        return url

    def start_worker(
        self, redis_url: str, threads: int, only_run: str = "", core: int | None = None
    ) -> Child:
        command = python("orchestrator.cli", "worker", "--concurrency", str(threads))
        extra = {ONLY_RUN_VARIABLE: only_run, CORE_VARIABLE: "" if core is None else str(core)}
        return self.start("worker", command, redis_url, extra, self._fork_workers)

    def start(
        self,
        name: str,
        command: list[str],
        redis_url: str,
        extra: dict[str, str],
        fork: bool = False,
    ) -> Child:
        environment = {
            "WAVEBOOK_HOME": str(self._settings.home),
            "WAVEBOOK_DATABASE_URL": self._settings.database,
            "WAVEBOOK_REDIS_URL": redis_url,
        }
        child = Child(command, self._logs / f"{name}.log", environment | extra, fork=fork)
        self.callback(child.kill)
        self._children.append(child)
        return child

    def revive(self) -> None:
        for child in self._children:
            if not child.alive:
                moment = time.monotonic()
                recent = [then for then in self._restarts[child] if then > moment - 60]
                self._restarts[child] = [*recent, moment]
                if child.blames_the_input or len(recent) >= _MOST_RESTARTS_A_MINUTE:
                    raise CannotRun(
                        f"the {child.log.stem} process cannot run: {child.why_it_ended()}"
                    )
                child.restart()
