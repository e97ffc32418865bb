"""CPU time and peak memory of every process that a benchmark starts. It reads Linux's /proc."""

import os
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

_PROC = Path("/proc")
_TICKS = os.sysconf("SC_CLK_TCK")
# What a process uses after the last look at it is missed.
_LOOK_SECONDS = 0.1
_LOOKS_A_SEARCH = 10
_ROLES = {
    "rehearse": "server",
    "worker": "worker",
    "translate": "command",
    "book": "command",
    "valkey-server": "redis",
    "redis-server": "redis",
}
# A fork has its parent's command line, and a name of its own that is cut at 15 letters.
_FORKS = {"wavebook worker": "worker", "wavebook rehear": "server"}
_ROLE = re.compile(rf"[/\0]({'|'.join(_ROLES)})[ \0]")


@dataclass(frozen=True)
class Use:
    role: str
    cpu_seconds: float
    peak_megabytes: float


class Meter:
    """Watches for as long as its block lasts; then `uses` has an entry for each process."""

    def __enter__(self):
        self._uses, self._done = {}, threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        self._thread.join()
        self.uses = sorted(self._uses.values(), key=lambda use: use.role)

    def _watch(self):
        for look in count():
            if look % _LOOKS_A_SEARCH == 0:
                processes = _descendants()
            for process in processes:
                with suppress(OSError):
                    if use := _use(process):
                        self._uses[process] = use
            if self._done.wait(_LOOK_SECONDS):
                return


def _stat(process):
    """The fields after the program's name, which may have spaces in it."""
    return (_PROC / process / "stat").read_bytes().rpartition(b")")[2].decode().split()


def _descendants():
    children = {}
    for process in (path.name for path in _PROC.iterdir() if path.name.isdecimal()):
        with suppress(OSError):
            children.setdefault(_stat(process)[1], []).append(process)
    found = children.get(str(os.getpid()), [])
    for process in found:
        found += children.get(process, [])
    return found


def _use(process):
    """None for a process that has ended, and for the shells that tie children to their parent."""
    command = (_PROC / process / "cmdline").read_text(errors="replace")
    peak = re.search(r"VmHWM:\s*(\d+)", (_PROC / process / "status").read_text())
    found = _ROLE.search(f"/{command}")
    role = _FORKS.get((_PROC / process / "comm").read_text().strip(), found and _ROLES[found[1]])
    if not role or not peak or command.startswith("/bin/sh"):
        return None
    user, system = _stat(process)[11:13]
    return Use(role, (int(user) + int(system)) / _TICKS, int(peak[1]) / 1024)
