"""The calls of one process that wait to be sent."""

import threading


class WaitingCalls:
    """The longest waiting is woken first. One that lost its place would hold up its chapter."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._asleep: dict[threading.Event, float] = {}

    def __len__(self) -> int:
        return len(self._asleep)

    def wait(self, since: float, seconds: float) -> None:
        woken = threading.Event()
        with self._lock:
            self._asleep[woken] = since
        woken.wait(seconds)
        with self._lock:
            self._asleep.pop(woken, None)

    def wake(self, count: int | None = None) -> None:
        """So many, or all."""
        with self._lock:
            for woken in sorted(self._asleep, key=self._asleep.__getitem__)[:count]:
                del self._asleep[woken]
                woken.set()
