"""What the benchmarks of whole runs share: a fresh machine, a server, and sums over its log."""

import json
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from config.settings import Settings
from orchestrator.embedded.stack import Stack
from tests.support.commands import Machine, until
from tests.support.provider import PRICE_OPTION, bill
from workers.app import connect

MODEL = "custom:test"
# Under a cap near the price, calls would wait for room for their reservations.
AMPLE_USD = 1000


class Scene(Machine):
    @staticmethod
    def options(url, concurrency):
        """Into Russian, through the server at `url`. With no concurrency, the run finds its own."""
        model = ["--model", MODEL, "--base-url", url, "--price", PRICE_OPTION]
        slots = ["--concurrency", concurrency] if concurrency else []
        return [*model, "--to", "ru", *slots, "--json"]

    def command(self, name, book, url, concurrency, *more):
        """`translate` or `estimate`."""
        return self.run(name, book, *self.options(url, concurrency), *more)

    def whole(self, name, *args):
        """The JSON of a command that has to succeed for its figures to mean anything."""
        result = self.command(name, *args)
        if result.status:
            raise SystemExit(f"wavebook {name} ended with status {result.status}:\n{result.err}")
        return result.json

    def rehearse(self, latency):
        """Starts the server in a process of its own, and returns its URL."""
        log = self.folder / "calls.jsonl"
        server = self.start("rehearse", "--port", 0, "--latency", latency, "--log", log)
        return server.stdout.readline().strip()

    def calls(self):
        with (self.folder / "calls.jsonl").open("rb") as log:
            # A run may be going on, and the last line unfinished.
            return [json.loads(line) for line in log if line.endswith(b"\n")]

    @contextmanager
    def workers(self, count, threads):
        """Commands use these instead of starting their own. Yields their Redis."""
        home = self.environment["WAVEBOOK_HOME"]
        database = self.environment.get("WAVEBOOK_DATABASE_URL")
        with Stack(Settings(home=home, redis_url=None, database_url=database)) as stack:
            url = self.environment["WAVEBOOK_REDIS_URL"] = stack.start_redis()
            for _ in range(count):
                stack.start_worker(url, threads)
            with connect(url) as redis:
                # A worker is ready once it is waiting on the queue.
                until(lambda: sum(each["cmd"] == "brpop" for each in redis.client_list()) >= count)
                yield redis


@contextmanager
def scene(program="wavebook"):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Scene(Path(folder), patience=3 * 3600, program=program)) as machine,
    ):
        yield machine


def span(calls):
    """Seconds from the first request to the last reply."""
    return max(call["end"] for call in calls) - min(call["start"] for call in calls)


def tally(calls):
    return sum(bill(call["usage"]) for call in calls)


def grouped(calls, field):
    """The calls by the value of a field, all in the order in which they began."""
    groups = {}
    for call in sorted(calls, key=lambda call: call["start"]):
        groups.setdefault(call[field], []).append(call)
    return groups


def begun_cold(calls):
    """How many began while the first call with their prefix was still without a token."""
    return sum(
        call["start"] < warmer["first_token"]
        for warmer, *rest in grouped(calls, "prefix").values()
        for call in rest
    )
