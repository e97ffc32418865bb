"""Who makes a call, and within what limits. A job's requester is its `Lease`."""

import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from workers.store import ledger
from workers.store.call_texts import Quotable
from workers.store.db import Session
from workers.store.leases import Limits
from workers.store.runs import Interrupted
from workers.store.tables import RunState


class Requester(ABC):
    """Makes calls, one at a time."""

    job_id: int | None = None
    run_id: str | None = None
    # The ledger's column for the name of a direct budget.
    purse: str | None = None
    quotable: Quotable | None = None

    def __init__(self, payer: str, sample: int) -> None:
        self.payer, self.sample = payer, sample
        self.call_id: str | None = None
        # Set when no more may be asked. A call in flight goes on, since it is being paid for.
        self.stopped = threading.Event()
        # Set when the user wants even that call dropped.
        self.cancelled = threading.Event()

    @abstractmethod
    def limits(self, session: Session) -> Limits:
        """Raises Interrupted if no call may be made."""

    def limits_just_read(self) -> Limits | None:
        """Spares a first call one query. Its limits are read again when it is written down."""
        return None

    @abstractmethod
    def stop(self, session: Session, state: RunState, reason: str) -> None:
        """Let nobody make another call at this payer's cost."""

    @abstractmethod
    def accepts(self, sample: int) -> bool:
        """Whether a reply with this sample number will do."""


@dataclass
class DirectBudget:
    """A budget for calls that belong to no run. SQL keeps what it has spent, under its name."""

    name: str
    limits: Limits
    # Why no more may be asked.
    reason: str | None = None


class DirectRequest(Requester):
    """One request at a direct budget's cost."""

    def __init__(self, budget: DirectBudget, sample: int) -> None:
        super().__init__(budget.name, sample)
        self._budget, self.purse = budget, self.payer

    def limits(self, session: Session) -> Limits:
        if self._budget.reason:
            raise Interrupted(self._budget.reason)
        return replace(self._budget.limits, spent=ledger.spent(session, self.payer))

    def stop(self, session: Session, state: RunState, reason: str) -> None:
        self._budget.reason = self._budget.reason or reason

    def accepts(self, sample: int) -> bool:
        """Samples are independent draws, such as a judge's votes."""
        return sample == self.sample
