"""Decides whether a call may go now, and if so writes its reservation down."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import NoReturn

from config.knobs.calls import Calls
from config.money import show
from workers.calls.cost_caps import over
from workers.calls.gate import Applicant, Denial, Permit
from workers.calls.requesters import Requester
from workers.calls.resources import CallResources
from workers.calls.waiting_calls import Waiter
from workers.llm.client import Endpoint
from workers.llm.dialect import Body
from workers.store import ledger
from workers.store.call_texts import PackedRequest, pack_request
from workers.store.db import Session, now
from workers.store.jobs import LEASE_SECONDS
from workers.store.leases import Limits
from workers.store.ledger import Entry, Totals
from workers.store.runs import Interrupted, Postponed, Unavailable
from workers.store.tables import CallState, RunState

SENT, BATCHED = CallState.SENT, CallState.BATCHED
# A call takes a minute or so, and an off-peak one should end before the peak too.
PEAK_MARGIN_SECONDS = 180
# A longer pause is not spent in a thread.
_SHORT_SECONDS = 10
# The first in a line reads SQL again this often, since a resume may have changed its limits.
_REREAD_SECONDS = 3.0
# The end of a batch wakes the jobs that wait for it. These are for those that it overlooks.
_OWN_BATCH_SECONDS, _OTHER_BATCH_SECONDS = 3600, 300


@dataclass(frozen=True)
class Ticket:
    entry: Entry
    permit: Permit
    started_at: float
    # When its run was last resumed.
    since: float


class Outdated(Exception):
    """More has been learnt of the model since the request was built."""


# Raises Outdated. It is the last thing done before a call is written down, if anything has been
# learnt of any model.
Check = Callable[[Session], None] | None


def useful_threads(concurrency: int) -> int:
    """Enough jobs to keep a run's slots full while some are being prepared or recorded."""
    return concurrency + max(4, concurrency // 2)


class Admission:
    """One call's way past the schedule, the caps and the rate limits."""

    def __init__(
        self,
        resources: CallResources,
        requester: Requester,
        knobs: Calls,
        body: Body,
        step: str,
        check: Check = None,
    ) -> None:
        self._resources, self._requester, self._knobs = resources, requester, knobs
        self._body, self._step, self._check = body, step, check
        self.call_id = uuid.uuid4().hex
        self._day_spent = ("", 0)

    def read(
        self, session: Session, calls: Sequence[ledger.SameCall], known: Limits | None = None
    ) -> bool:
        """Take in how things stand. False if another has made this very call."""
        self.limits = known or self._requester.limits(session)
        self._moment, self._read_at = now(session), monotonic()
        model = self._body.model
        self.batched = self.limits.batch and model.profile.batch_percent is not None
        # Always at the peak's price: a call may run into the peak.
        self._price = model.batch_price if self.batched else model.price
        self._amount = self._body.worst_case(self._price)
        self._account = ledger.account(self._moment, model)

        twins = [row for row in calls if self._requester.accepts(row.sample)]
        if any(row.state == CallState.ANSWERED for row in twins):
            return False
        for row in twins:
            if row.state == BATCHED:
                self._await_batch(own=row.job_id == self._requester.job_id)
        self._keep_hours()
        return all(row.state != SENT for row in twins)

    def enter(self, endpoints: Sequence[Endpoint], since: float) -> Ticket | None:
        """Wait until Redis agrees, then ask SQL. None means that it is time to look again."""
        self._check_call_cap()
        if (permit := self._await_permit(endpoints, since)) is None:
            return None
        ticket = None
        try:
            if not self._requester.stopped.wait(permit.seconds) and (entry := self._open(SENT)):
                ticket = Ticket(entry, permit, self._moment, self.limits.resumed_at)
            return ticket
        finally:
            if ticket is None:
                permit.leave()

    def give_way(self) -> None:
        """A run may not wait in more threads than it can use while another run needs them."""
        resources, payer = self._resources, self._requester.payer
        share = useful_threads(resources.slots.get(payer, self.limits.concurrency))
        if resources.crowded and resources.leases.count(payer) > share:
            raise Postponed("it is another book's turn", None)

    def join_batch(self) -> None:
        """Puts the job back until its reply is in. Returns only if the call must wait its turn."""
        self._check_call_cap()
        if self._open(BATCHED):
            self._await_batch(own=True)

    def _await_permit(self, endpoints: Sequence[Endpoint], since: float) -> Permit | None:
        body, requester, waiting = self._body, self._requester, self._resources.waiting
        figures = (body.tokens, self._amount, self.limits, self._totals(), self._knobs)
        applicant = Applicant(self.call_id, body.model, endpoints, body.prefix, *figures)
        line = (requester.payer, str(body.model), body.prefix)
        waiter, stale_at = Waiter(requester.payer, since), None
        with waiting.join(line, waiter):
            while not requester.stopped.is_set():
                if waiting.is_first(line, waiter):
                    answer = self._resources.gate.enter(applicant)
                    if isinstance(answer, Permit):
                        return answer
                    self._unless_worth_waiting(answer)
                    stale_at = stale_at or monotonic() + _REREAD_SECONDS
                    if monotonic() > stale_at:
                        break
                self.give_way()
                waiting.wait(line, waiter)
        return None

    def _unless_worth_waiting(self, denial: Denial) -> None:
        if denial.cap:
            self._stop_at_cap(denial.cap)
        if denial.seconds > _SHORT_SECONDS:
            reason = f"{self._body.model} is busy or down, for {denial.seconds:.0f} s at least"
            moment = self._moment + monotonic() - self._read_at
            raise Unavailable(reason, moment + denial.seconds, whole_pass=True)

    def _open(self, state: CallState) -> Entry | None:
        """A resume may turn --batch on or off while a call waits, so that is checked here too."""
        requester, body, packed = self._requester, self._body, self._packed
        batched = state == BATCHED
        # Another book may have the same request, and all books share the day.
        day = [ledger.ANY_DAY] if self.limits.daily_budget is not None else []
        with self._resources.store.writing_to(requester.payer, body.digest, *day) as session:
            self.read(session, ())
            standing = ledger.standing(session, requester.payer, self._account, body.digest)
            if standing.asked and not self.read(session, ledger.same_calls(session, body)):
                return None
            if self.limits.daily_budget is not None and not day:
                return None
            if self._check and standing.learnt:
                self._check(session)
            self._day_spent = (self._account, standing.day_spent)
            sent, parked = standing.sent, standing.batched
            figures = (self._amount, self.limits, self._totals())
            if not (cap := over(*figures)):
                if over(*figures, parked):
                    until = self._moment + _OTHER_BATCH_SECONDS
                    raise Postponed("a batch holds the rest of the budget", until, whole_pass=True)
                fixed = not (batched or self.limits.finds_limit)
                full = fixed and sent.calls >= self.limits.concurrency
                if full or over(*figures, parked, sent) or batched != self.batched:
                    return None
                return self._write(session, state, packed)
        return self._stop_at_cap(cap)

    @cached_property
    def _packed(self) -> PackedRequest:
        return pack_request(self._body, self._requester.quotable)

    def _write(self, session: Session, state: CallState, packed: PackedRequest) -> Entry:
        requester = self._requester
        entry = Entry(
            self.call_id, state, requester.run_id, requester.purse, self._account, self._amount
        )
        ledger.open_call(
            session,
            entry,
            packed,
            self._price,
            sample=requester.sample,
            job_id=requester.job_id,
            step=self._step,
            started_at=self._moment,
            lease_until=self._moment + LEASE_SECONDS,
        )
        return entry

    def _totals(self) -> Totals:
        """Redis keeps the day's total. It learns SQL's when it has admitted a call in error."""
        account, day = self._day_spent
        return Totals(
            self._requester.payer,
            self.limits.spent,
            self._account,
            day * (account == self._account),
        )

    def _keep_hours(self) -> None:
        if self._moment < (self.limits.not_before or 0):
            raise Postponed("the run starts later", None)
        peak = self._body.model.profile.peak if self.limits.off_peak else None
        if peak and (end := peak.end(self._moment, self._moment + PEAK_MARGIN_SECONDS)):
            raise Postponed("these are peak hours", end, whole_pass=True)

    def _await_batch(self, own: bool) -> NoReturn:
        seconds = _OWN_BATCH_SECONDS if own else _OTHER_BATCH_SECONDS
        raise Postponed("the request is in a batch", self._moment + seconds)

    def _check_call_cap(self) -> None:
        if self._amount > self.limits.call_budget:
            self._stop_at_cap("call_budget")

    def _stop_at_cap(self, name: str) -> NoReturn:
        cap = getattr(self.limits, name)
        reason = (
            f"the next call could cost {show(self._amount)}, more than the "
            f"--{name.replace('_', '-')} of {show(cap)} leaves"
        )
        with self._resources.store.writing_to(self._requester.payer) as session:
            # The user may have raised the cap since the limits were read.
            if getattr(self._requester.limits(session), name) == cap:
                self._requester.stop(session, RunState.CAPPED, reason)
        raise Interrupted(reason)
