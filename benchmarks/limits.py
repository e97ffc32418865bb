"""How near a run with no --concurrency comes to a server's limit, and how often it is refused.

    python -m benchmarks.limits [--limits 8 40 200]

The server refuses a request with HTTP 429 while it has its limit of calls. Each book is generated,
and is long enough to fill every slot so many times over.
"""

import argparse
import statistics
import threading

from benchmarks.scene import AMPLE_USD, scene, span
from benchmarks.serial import serial
from benchmarks.throughput import in_flight
from orchestrator.rehearsal.answers import Actor
from orchestrator.rehearsal.server import Handler, RehearsalServer

_CALLS_A_CHAPTER, _FEWEST_CALLS = 8, 600


class _LimitedHandler(Handler):
    def complete(self, body):
        server = self.server
        if not server.slots.acquire(blocking=False):
            server.refused.append(body)
            return self.refuse(429, "too many requests at once")
        self._freed = False
        try:
            return super().complete(body)
        finally:
            self._free()

    def _chunk(self, data):
        """A call is over for the server before its client can know."""
        if data.startswith(b"data: [DONE]"):
            self._free()
        super()._chunk(data)

    def _free(self):
        if not self._freed:
            self._freed = True
            self.server.slots.release()

    def send_response(self, status, message=None):
        super().send_response(status, message)
        if status == 429 and self.server.retry_after:
            self.send_header("Retry-After", str(self.server.retry_after))


class LimitedServer(RehearsalServer):
    def __init__(self, limit, latency, retry_after):
        self.calls, self.refused, self.retry_after = [], [], retry_after
        super().__init__(0, Actor(), latency, self.calls.append)
        self.RequestHandlerClass, self.slots = _LimitedHandler, threading.Semaphore(limit)


def measure(limit, latency, rounds, retry_after):
    chapters = max(limit * rounds, _FEWEST_CALLS) // _CALLS_A_CHAPTER
    with scene() as machine, LimitedServer(limit, latency, retry_after) as server:
        (machine.folder / "serial.txt").write_text(serial(chapters), encoding="utf-8")
        machine.whole("translate", "serial.txt", server.url, None, "--budget", AMPLE_USD)
    calls, refused = server.calls, len(server.refused)
    mean, median = len(calls) * latency / span(calls), statistics.median(in_flight(calls))
    print(
        f"{limit:5}{latency:8g}{len(calls):8,}{span(calls):9.0f}{mean / limit:9.2f}"
        f"{median / limit:9.2f}{refused / (refused + len(calls)):9.1%}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limits", type=int, nargs="+", default=[8, 40, 200])
    parser.add_argument("--rounds", type=int, default=50, help="calls for each slot")
    parser.add_argument("--latency", type=float, default=2, help="seconds that a call takes")
    parser.add_argument("--rate", type=float, default=50, help="the most calls a second")
    parser.add_argument("--retry-after", type=int, help="seconds that a refusal asks for")
    args = parser.parse_args()
    print("Calls in flight are given as a share of the limit, over the whole run.")
    print("Limit  A call   Calls  Seconds     Mean   Median  Refused")
    for limit in args.limits:
        # Or the processor would be the limit.
        measure(limit, max(args.latency, limit / args.rate), args.rounds, args.retry_after)


if __name__ == "__main__":
    main()
