"""Gets the reply to one request: from the ledger if it is there, else by paying for it."""

import random
from collections import Counter
from collections.abc import Sequence
from time import monotonic, sleep
from typing import NoReturn

from config.errors import InputError
from config.knobs.calls import Calls
from config.models import Model
from workers.calls.admission import Admission, Check, Ticket
from workers.calls.learning import learn, unusable
from workers.calls.requesters import Requester
from workers.calls.resources import CallResources
from workers.llm.client import Endpoint
from workers.llm.dialect import Body
from workers.llm.reply import CallError, Reply, TooLong, Trouble
from workers.store import ledger
from workers.store.call_texts import pack_reply, unpack_reply
from workers.store.db import StoreUnavailable, now
from workers.store.runs import Interrupted
from workers.store.tables import CallState, RunState

# How often a call asks SQL while it waits for a twin, or for room that only SQL knows to be taken.
_POLL_SECONDS = 0.3
# A paid reply exists only in its thread, so it outwaits a database restart or a full disk.
_RECORDING_SECONDS = 3600


def recorded(requester: Requester, calls: Sequence[ledger.SameCall]) -> Reply | None:
    found = (
        row for row in calls if row.state == CallState.ANSWERED and requester.accepts(row.sample)
    )
    return next((Reply(unpack_reply(row.reply), row.finish, None) for row in found), None)


class Caller:
    """Makes the calls of one job or direct request."""

    def __init__(self, resources: CallResources, requester: Requester, knobs: Calls) -> None:
        self._resources, self._requester, self._knobs = resources, requester, knobs
        self._refused: set[Endpoint] = set()
        self.calls = 0
        self.spent = 0

    def ask(self, body: Body, step: str, attempts: int, check: Check = None) -> Reply:
        """Raises CallError if the same bytes are refused, or have failed `attempts` times."""
        troubles: Counter[Trouble] = Counter()
        since = monotonic()
        while True:
            admission = Admission(self._resources, self._requester, self._knobs, body, step, check)
            turn = self._await_turn(body, admission, attempts, since)
            if isinstance(turn, Reply):
                return turn
            try:
                outcome, totals = self._send(body, turn)
                if isinstance(outcome, Reply):
                    usage = outcome.usage
                    unused = body.tokens - usage.input - usage.output if usage else 0
                    turn.permit.succeed(totals, unused)
                    return outcome
                troubles[outcome.trouble] += 1
                times = troubles[outcome.trouble]
                self._fail(body.model, turn, outcome, totals, times)
            except BaseException:
                turn.permit.leave()
                raise
            finally:
                self._resources.waiting.wake(self._requester.payer)
            if isinstance(outcome, TooLong):
                raise outcome
            if outcome.trouble is Trouble.BUSY and times > 1:
                # The server may never take this one. At the head of its line it would get every
                # free slot, and its refusals would close the window for all.
                since = monotonic()
            if outcome.trouble in (Trouble.FAILED, Trouble.UNREACHABLE) and times < attempts:
                backoff = self._knobs.retry_seconds * 2 ** (times - 1)
                self._requester.stopped.wait(backoff * random.uniform(0.5, 1))

    def stop(self, state: RunState, reason: str) -> NoReturn:
        with self._resources.store.writing_to(self._requester.payer) as session:
            self._requester.stop(session, state, reason)
        raise Interrupted(reason)

    def _await_turn(
        self, body: Body, admission: Admission, attempts: int, since: float
    ) -> Reply | Ticket:
        requester = self._requester
        while True:
            with self._resources.store.reading() as session:
                calls = ledger.same_calls(session, body)
                reply = recorded(requester, calls)
                free = not reply and admission.read(session, calls, requester.limits_just_read())
            if reply:
                self._note_reuse(calls)
                return reply
            self._check_failures(calls, admission.limits.resumed_at, attempts)
            if requester.stopped.is_set():
                raise Interrupted("the worker is stopping")
            endpoints, looked_at = self._endpoints(body.model), monotonic()
            if free and admission.batched:
                admission.join_batch()
            elif free and (ticket := admission.enter(endpoints, since)):
                return ticket
            admission.give_way()
            requester.stopped.wait(looked_at + _POLL_SECONDS - monotonic())

    def _note_reuse(self, calls: Sequence[ledger.SameCall]) -> None:
        job_id, accepts = self._requester.job_id, self._requester.accepts
        spared = [row.id for row in calls if row.job_id != job_id and accepts(row.sample)]
        if job_id and spared:
            with self._resources.store.writing_to(self._requester.payer, durable=False) as session:
                ledger.note_reuse(session, job_id, spared)

    def _check_failures(
        self, calls: Sequence[ledger.SameCall], since: float, attempts: int
    ) -> None:
        """The ledger counts the attempts, so a job that was put back does not make them again."""
        own = (self._requester.job_id, self._requester.sample)
        failed = [
            row
            for row in calls
            if row.trouble in (Trouble.FAILED, Trouble.REFUSED)
            and (row.job_id, row.sample) == own
            and row.started_at >= since
        ]
        if failed and (len(failed) >= attempts or failed[-1].trouble == Trouble.REFUSED):
            raise CallError(Trouble(failed[-1].trouble), failed[-1].error, usage=None)

    def _endpoints(self, model: Model) -> list[Endpoint]:
        try:
            return [each for each in self._resources.endpoints(model) if each not in self._refused]
        except InputError as error:
            self.stop(RunState.HALTED, f"on the worker: {error}")

    def _send(self, body: Body, ticket: Ticket) -> tuple[Reply | CallError, ledger.Totals]:
        resources, requester, model = self._resources, self._requester, body.model

        def on_first_token() -> None:
            if ticket.permit.first_token():
                resources.waiting.wake(requester.payer)

        requester.call_id = ticket.entry.id
        outcome: Reply | CallError
        try:
            try:
                outcome = resources.client.send(
                    ticket.permit.endpoint,
                    body,
                    deadline_seconds=self._knobs.deadline_seconds or model.profile.deadline_seconds,
                    cancelled=requester.cancelled,
                    on_first_token=on_first_token,
                )
            except CallError as error:
                outcome = error
            return self._record(body, ticket, outcome)
        finally:
            requester.call_id = None

    def _fail(
        self, model: Model, ticket: Ticket, error: CallError, totals: ledger.Totals, times: int
    ) -> None:
        """Tell the rate limits what concerns other calls, and halt if it is no use going on."""
        resources, trouble, permit = self._resources, error.trouble, ticket.permit
        others = [each for each in self._endpoints(model) if each != permit.endpoint]
        if trouble is Trouble.FATAL:
            self._refused.add(permit.endpoint)
            hopeless, shared = not others, bool(others)
        elif trouble is Trouble.BUSY:
            hopeless, shared = False, True
        elif trouble is Trouble.REFUSED:
            hopeless, shared = unusable(model, error), False
        else:
            # A server that has not answered yet is more likely a wrong address than an outage.
            with resources.store.reading() as session:
                shared = ledger.has_answered(session, self._requester.payer, model, ticket.since)
            hopeless = (
                not shared and trouble is Trouble.UNREACHABLE and times >= self._knobs.attempts
            )
        if shared:
            hopeless = permit.fail(totals, error, who=str(self._requester.job_id or id(self)))
        # The halt comes before the slot is given up, or another call would take it.
        if hopeless:
            self.stop(RunState.HALTED, f"{model}: {error}")
        if not shared:
            permit.leave(totals)

    def _record(
        self, body: Body, ticket: Ticket, outcome: Reply | CallError
    ) -> tuple[Reply | CallError, ledger.Totals]:
        model, deadline, ended_at = body.model, monotonic() + _RECORDING_SECONDS, None
        packed = pack_reply(outcome)
        while True:
            try:
                with self._resources.store.writing_to(self._requester.payer) as session:
                    ended_at = ended_at or now(session)
                    outcome = learn(session, body, outcome, ticket.since)
                    price = model.price_between(ticket.started_at, ended_at)
                    cost = ledger.cost_of(outcome, ticket.entry, price)
                    totals = ledger.close_call(session, ticket.entry, outcome, packed, price)
                    if reason := ledger.overcharge(model, ticket.entry, cost):
                        self._requester.stop(session, RunState.HALTED, reason)
                self.calls += 1
                self.spent += cost
                return outcome, totals
            except StoreUnavailable:
                if monotonic() > deadline:
                    raise
                sleep(1)
