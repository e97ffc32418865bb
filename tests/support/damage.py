"""The means of doing harm to the processes, the disk and the queue that a test has set up."""

import ast
import errno
import os
import re
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest
from redis import RedisError

from workers.app import QUEUE, connect

_PUSH = re.compile(rf'"LPUSH" "({QUEUE}(?::\d)?)" (".*")$')


def children(parent, *words):
    """The ids of a process's own children that have one of these in their name or command line."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,comm=,args="], text=True)
    rows = (line.split(None, 2) for line in listing.splitlines())
    own = ((int(pid), args) for pid, ppid, args in rows if int(ppid) == parent)
    return [pid for pid, args in own if any(word in args for word in words)]


def workers(parent):
    """One that was forked has its parent's command line, and a name of its own."""
    return children(parent, "orchestrator.cli worker", "wavebook worker")


def kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@contextmanager
def small_disk(folder):
    """Mounts a file system of a few megabytes on an empty folder."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a disk to fill needs the right to mount a tmpfs")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(path):
    """Writes a file that takes all the room on a small disk."""
    assert path.parent.is_mount()
    with path.open("ab", buffering=0) as file:
        try:
            while True:
                file.write(bytes(2**20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


class Echo(threading.Thread):
    """Puts a copy of every message on its queue, also after Redis has been replaced."""

    def __init__(self, find_redis):
        super().__init__(daemon=True)
        self._find_redis, self._over = find_redis, threading.Event()
        self.copied = set()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._over.set()
        self.join()

    def run(self):
        while not self._over.wait(0.02):
            if url := self._find_redis():
                with suppress(RedisError, OSError), connect(url) as redis:
                    self._copy(redis)

    def _copy(self, redis):
        with redis.monitor() as monitor:
            while not self._over.is_set():
                if not monitor.connection.can_read(0.1):
                    continue
                push = _PUSH.search(monitor.connection.read_response())
                if push and (message := ast.literal_eval(f"b{push[2]}")) not in self.copied:
                    self.copied.add(message)
                    redis.lpush(push[1], message)
