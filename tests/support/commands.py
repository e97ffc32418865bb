"""Running the command line, and waiting for what it does."""

import json
import os
import subprocess
import sysconfig
import time
from dataclasses import dataclass
from pathlib import Path

from workers.app import WORKER_KEY, connect

SCRIPTS = Path(sysconfig.get_path("scripts"))
# Chunks of about five paragraphs, and no waiting between retries.
SMALL_CHUNKS = "chunker: {target_output_tokens: 200}\ncalls: {retry_seconds: 0}\n"
PATIENCE = 120


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


def until(condition):
    """The deadline only ends a test that would otherwise hang."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def until_a_worker_is_up(redis_url):
    """With more patience than a command has."""
    with connect(redis_url) as redis:
        until(lambda: redis.exists(WORKER_KEY))


def paragraphs(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line]


def foreseeable(provider):
    """The calls that an estimate counts exactly: not those that depend on earlier replies."""
    return sum(seen.kind not in ("settle", "names", "terms") for seen in provider.seen)


class Machine:
    """A user's machine: a home and a working folder of its own, and real processes."""

    def __init__(self, folder, patience=2 * PATIENCE, program="wavebook"):
        self.folder, self.patience, self.program = folder, patience, program
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("WAVEBOOK_") and not name.endswith("_API_KEY")
        }
        self.environment["WAVEBOOK_HOME"] = str(folder / "home")
        self.environment["XDG_CONFIG_HOME"] = str(folder / "user-config")
        self.started = []
        (folder / "small.yaml").write_text(SMALL_CHUNKS)

    def start(self, *args, program=None):
        process = subprocess.Popen(
            [SCRIPTS / (program or self.program), *map(str, args)],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.started.append(process)
        return process

    def wait(self, process):
        out, err = process.communicate(timeout=self.patience)
        return Result(process.returncode, out, err)

    def run(self, *args, program=None):
        return self.wait(self.start(*args, program=program))

    def close(self):
        for process in self.started:
            with process:
                process.kill()
