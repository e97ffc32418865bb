"""The calls of one process that wait to be sent."""

import threading
from bisect import insort
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# What other processes do is seen only by asking. The first of each line asks this often, unless
# there are so many lines that they would ask more often than the second figure between them.
_POLL_SECONDS, _LEAST_GAP_SECONDS = 0.1, 0.03
# The others look up now and then, to see whether their run has stopped.
_DOZE_SECONDS = 1.0


@dataclass(eq=False)
class Waiter:
    payer: str
    since: float
    woken: threading.Event = field(default_factory=threading.Event)


class WaitingCalls:
    """Calls that wait for the same thing stand in a line, and only the first of them asks.

    The longest waiting is first: one that lost its place would hold up its chapter.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lines: dict[Hashable, list[Waiter]] = {}

    @contextmanager
    def join(self, line: Hashable, waiter: Waiter) -> Iterator[None]:
        with self._lock:
            insort(self._lines.setdefault(line, []), waiter, key=lambda each: each.since)
        try:
            yield
        finally:
            with self._lock:
                self._lines[line].remove(waiter)
                if rest := self._lines[line]:
                    rest[0].woken.set()
                else:
                    del self._lines[line]

    def is_first(self, line: Hashable, waiter: Waiter) -> bool:
        with self._lock:
            return self._lines[line][0] is waiter

    def wait(self, line: Hashable, waiter: Waiter) -> None:
        poll = max(_POLL_SECONDS, _LEAST_GAP_SECONDS * len(self._lines))
        waiter.woken.wait(poll if self.is_first(line, waiter) else _DOZE_SECONDS)
        waiter.woken.clear()

    def wake(self, payer: str) -> None:
        """A call of this payer's has made room: for its own, or for another under the same key."""
        with self._lock:
            firsts = sorted((line[0] for line in self._lines.values()), key=lambda each: each.since)
        other = next((each for each in firsts if each.payer != payer), None)
        for each in firsts:
            if each is other or each.payer == payer:
                each.woken.set()
