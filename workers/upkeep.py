"""The chores of any process that makes calls: keeping its leases, and ending lapsed ones."""

import logging
import threading
from collections import deque
from collections.abc import Callable

from sqlmodel import Session, select

from workers.runtime import Runtime
from workers.store import ledger
from workers.store.db import now
from workers.store.tables import Call, CallState
from workers.warmup import hand_over

log = logging.getLogger(__name__)

_ROUNDS_OF_GRACE = 3


def every_second(chore: Callable[[], None], stop: threading.Event) -> threading.Thread:
    def repeat() -> None:
        while not stop.is_set():
            try:
                chore()
            except Exception as error:
                log.warning("%s failed, and will be tried again: %r", chore.__name__, error)
            stop.wait(1)

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    return thread


class Upkeep:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._rounds: deque[float] = deque(maxlen=_ROUNDS_OF_GRACE)
        # A call holds its place in Redis a moment before it is in SQL, so one that seems to have
        # no owner must be seen twice running.
        self._orphans: set[str] = set()

    def renew(self) -> None:
        if self._runtime.leases:
            with self._runtime.store.writing() as session:
                self._runtime.leases.renew(session)

    def clear_away(self, also: Callable[[Session, float], None] = lambda *_: None) -> None:
        """Charge the calls of dead processes. `also` gets the time before which a lease is lost."""
        runtime = self._runtime
        holds = runtime.budget.holds() | runtime.throttle.holds()
        with runtime.store.writing() as session:
            # While the database was locked or away, nobody could renew anything. So a lease is
            # lost only if it had lapsed some rounds ago, and its holder has had its turn since.
            moment = now(session)
            if len(self._rounds) == _ROUNDS_OF_GRACE:
                before = self._rounds[0]
                runtime.leases.renew(session)
                ledger.expire_calls(session, before)
                also(session, before)
            orphans = holds - set(session.exec(select(Call.id).where(Call.state == CallState.SENT)))
        # Only a round that was written counts: on a full disk, one can begin but not end.
        self._rounds.append(moment)
        if dead := orphans & self._orphans:
            hand_over(runtime.redis, dead)
            runtime.release(dead)
        self._orphans = orphans
