"""Starts the server that a profile bundles, when a worker's job first needs it."""

import secrets
import threading

from config.errors import InputError
from config.models import Model
from config.settings import Settings
from orchestrator.embedded import local_model
from orchestrator.embedded.child_processes import Child, python
from workers.llm.client import Endpoint


class BundledModels:
    def __init__(self, settings: Settings) -> None:
        self._logs = settings.home / "logs"
        self._lock = threading.Lock()
        self._servers: dict[str, tuple[Child, Endpoint]] = {}

    def endpoint(self, model: Model, fork: bool = False) -> Endpoint:
        with self._lock:
            if (server := self._servers.get(str(model))) and server[0].alive:
                return server[1]
            if server:
                server[0].kill()
            server = self._servers[str(model)] = self._start(model, fork)
            return server[1]

    def close(self) -> None:
        for child, _ in self._servers.values():
            child.kill()

    def _start(self, model: Model, fork: bool) -> tuple[Child, Endpoint]:
        key, command = None, python(*model.profile.bundled_server)
        if model.profile.gguf:
            key = secrets.token_urlsafe()
            command.append(str(local_model.weights(model)))
        log = self._logs / f"{model.provider}.log"
        environment = {local_model.KEY_VARIABLE: key or ""}
        child = Child(command, log, environment, read_output=True, fork=fork)
        if not (address := child.read_line()):
            cause = child.why_it_ended()
            child.kill()
            raise InputError(f"{model} did not start: {cause}")
        return child, Endpoint(address, key)
