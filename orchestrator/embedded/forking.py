"""Runs a Python module in a copy of this process, which need not import everything again."""

import gc
import os
import runpy
import signal
import subprocess
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NoReturn

# Linux has it. On macOS the system's libraries do not survive a fork anyway.
_SELF = Path("/proc/self")
# As in any other child: when the parent's end of the pipe closes, the whole group is killed.
_LIFELINE = "read -r _; kill -9 0"


def can_fork() -> bool:
    """Another thread might hold a lock that nobody would release in the copy. And SQLite would
    count on the locks of an open connection, which a copy does not inherit."""
    if sys.platform != "linux" or not (sys.stdin and sys.stdout and sys.stderr):
        return False
    try:
        alone = len(list((_SELF / "task").iterdir())) == 1
        return alone and not any(name.endswith("-shm") for name in _open_files().values())
    except OSError:
        return False


def _open_files() -> dict[int, str]:
    found = {}
    for link in list((_SELF / "fd").iterdir()):
        # The listing's own is closed by now.
        with suppress(FileNotFoundError):
            found[int(link.name)] = str(link.readlink()).removesuffix(" (deleted)")
    return found


class Fork:
    """Like a Popen of `python -m` with these arguments, in a session of its own."""

    def __init__(
        self,
        arguments: Sequence[str],
        name: str,
        log: IO[bytes],
        environment: Mapping[str, str],
        read_output: bool,
    ) -> None:
        lifeline, held = os.pipe()
        output, written = os.pipe() if read_output else (None, os.dup(log.fileno()))
        sys.stdout.flush()
        sys.stderr.flush()
        self.pid = os.fork()
        if not self.pid:
            _live(arguments, name, (lifeline, written, log.fileno()), environment)
        os.close(lifeline)
        os.close(written)
        self.stdin = os.fdopen(held, "wb")
        self.stdout = None if output is None else os.fdopen(output, "rb")
        self._status: int | None = None

    def poll(self) -> int | None:
        return self._reap(os.WNOHANG)

    def wait(self) -> int | None:
        return self._reap(0)

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def _reap(self, options: int) -> int | None:
        if self._status is None:
            ended, status = os.waitpid(self.pid, options)
            self._status = os.waitstatus_to_exitcode(status) if ended else None
        return self._status


def _live(
    arguments: Sequence[str], name: str, streams: Sequence[int], environment: Mapping[str, str]
) -> NoReturn:
    """It never returns into the parent's code, nor runs the parent's clean-up."""
    status = 1
    try:
        _leave_parent(streams)
        # Its command line stays the parent's, so this is how `ps` and `top` tell them apart.
        with suppress(OSError):
            (_SELF / "comm").write_text(name)
        os.environ.update(environment)
        sys.argv = list(arguments)
        runpy.run_module(arguments[0], run_name="__main__")
        status = 0
    except SystemExit as end:
        status = int(end.code or 0)
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)


def _leave_parent(streams: Sequence[int]) -> None:
    os.setsid()
    # The parent's garbage is not ours to finalise, and a look at it would copy its pages.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for standard, stream in enumerate(streams):
        os.dup2(stream, standard)
    # The old objects remember what they led to: a terminal, say, or a file that can be rewound.
    for name, number, mode in (("stdin", 0, "r"), ("stdout", 1, "w"), ("stderr", 2, "w")):
        file = os.fdopen(number, mode, 1, "utf-8", "backslashreplace", closefd=False)
        setattr(sys, name, file)
        setattr(sys, f"__{name}__", file)
    quiet = subprocess.DEVNULL
    subprocess.Popen(["/bin/sh", "-c", _LIFELINE], stdout=quiet, stderr=quiet)
    # The parent's sockets, locks and lifelines must close when it does. Their numbers stay taken,
    # since objects here still think that they own them.
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in _open_files().keys() - {1, 2, nothing}:
        os.dup2(nothing, number, inheritable=not number)
