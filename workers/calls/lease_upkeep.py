"""The chores of any process that makes calls: keeping its leases, and ending lapsed ones."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from workers.calls.resources import CallResources
from workers.store import jobs, ledger
from workers.store.db import Session, Store, StoreUnavailable, now
from workers.store.leases import any_lapsed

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


class _Grace:
    """While the database was locked or away, nobody could renew anything.

    So a lease is lost only if it had lapsed some rounds ago, and its holder has had its turn since.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rounds: deque[float] = deque(maxlen=_ROUNDS_OF_GRACE)

    @contextmanager
    def round(self) -> Iterator[tuple[Session, float | None]]:
        """A write, and the time before which a lease is lost, once there have been enough."""
        with self._store.writing_to(durable=False) as session:
            moment = now(session)
            yield session, self._rounds[0] if len(self._rounds) == _ROUNDS_OF_GRACE else None
        # Only a round that was written counts: on a full disk, one can begin but not end.
        self._rounds.append(moment)


class AbandonedJobs:
    """Frees the jobs of a killed command, for the command that resumes its run.

    The new workers would too, but their grace begins only when they have loaded.
    """

    def __init__(self, store: Store, last_lease: float | None) -> None:
        self._store, self._grace, self._last, self._due = store, _Grace(store), last_lease, 0.0

    def free(self) -> bool:
        """May be called at any rate. True once, when the last of those leases has been settled."""
        if self._last is None or time.monotonic() < self._due:
            return False
        try:
            with self._grace.round() as (_, before):
                if before is None or before <= self._last:
                    return False
            with self._store.writing() as session:
                ledger.expire_calls(session, before)
                jobs.expire(session, before)
        except StoreUnavailable:
            return False
        finally:
            self._due = time.monotonic() + 1
        self._last = None
        return True


class LeaseUpkeep:
    def __init__(self, resources: CallResources) -> None:
        self._resources, self._grace = resources, _Grace(resources.store)
        # A call holds its place in Redis a moment before it is in SQL, so one that seems to have
        # no owner must be seen twice running.
        self._orphans: set[str] = set()

    def renew(self) -> None:
        if self._resources.leases:
            with self._resources.store.writing_to(durable=False) as session:
                self._resources.leases.renew(session)

    def clear_away(self, also: Callable[[Session, float], None] = lambda *_: None) -> None:
        """Charge the calls of dead processes. `also` gets the time before which a lease is lost."""
        resources = self._resources
        holds = resources.gate.holds()
        with self._grace.round() as (session, before):
            if before is not None:
                resources.leases.renew(session)
            lapsed = before is not None and any_lapsed(session, before)
            orphans = holds - ledger.in_flight(session)
        # This holds up every book, so it is done only when there is need.
        if lapsed and before:
            with resources.store.writing() as session:
                ledger.expire_calls(session, before)
                also(session, before)
                orphans = holds - ledger.in_flight(session)
        if dead := orphans & self._orphans:
            resources.gate.release(dead)
        self._orphans = orphans
