"""Child processes that cannot outlive their parent. An orphan would go on spending."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from orchestrator.embedded.forking import Fork, can_fork

# The child's standard input is a pipe that only the parent holds. However the parent ends, the
# pipe closes, and the waiting subshell kills the child's process group.
_LIFELINE = 'exec 3<&0; (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_LONGEST_LOG = 10 * 2**20
# -P keeps the current folder, with any config.py in it, off the import path.
_PYTHON = (sys.executable, "-P", "-m")


def python(module: str, *args: str) -> list[str]:
    return [*_PYTHON, module, *args]


class Child:
    def __init__(
        self,
        command: Sequence[str],
        log: Path,
        environment: Mapping[str, str] | None = None,
        read_output: bool = False,
        fork: bool = False,
    ) -> None:
        """With `fork`, a `python` command starts as a copy of this process, if that is safe."""
        self._command, self._read_output = command, read_output
        self._environment = environment or {}
        self.log = log
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _LONGEST_LOG:
            log.replace(log.with_suffix(".old"))
        self._process = self._start(fork and can_fork())

    def _start(self, fork: bool = False) -> "subprocess.Popen[bytes] | Fork":
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            if fork:
                arguments, name = self._command[len(_PYTHON) :], f"wavebook {self.log.stem}"
                return Fork(arguments, name, log, self._environment, self._read_output)
            # In its own session, Ctrl-C does not reach it: the parent decides how to stop.
            return subprocess.Popen(
                ["/bin/sh", "-c", _LIFELINE, "wavebook", *self._command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE if self._read_output else log,
                stderr=log,
                env={**os.environ, **self._environment},
                start_new_session=True,
            )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def blames_the_input(self) -> bool:
        """It has ended with the status of a bad setting, so it would only do so again."""
        return self._process.poll() == 2

    def why_it_ended(self) -> str:
        """The last line that it wrote: its own message, or the end of a traceback."""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            said = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        status = self._process.poll()
        if status is not None and status < 0:
            said = f"it was killed by signal {-status}"
        return f"{said.removeprefix('wavebook: ') or 'it said nothing'} (see {self.log})"

    def read_line(self) -> str:
        """Empty if the child ended first."""
        assert self._process.stdout
        return self._process.stdout.readline().decode().strip()

    def restart(self) -> None:
        self.kill()
        self._process = self._start()

    def wind_down(self) -> None:
        """Ask it to end, and wait until it has."""
        self._process.send_signal(signal.SIGTERM)
        self._process.wait()

    def kill(self) -> None:
        self._process.send_signal(signal.SIGKILL)
        for pipe in filter(None, (self._process.stdout, self._process.stdin)):
            pipe.close()
        self._process.wait()
