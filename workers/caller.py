"""Gets the reply to one request: from the ledger if it is there, else by paying for it."""

import random
import time
import uuid
from collections import Counter
from contextlib import closing, suppress
from typing import NoReturn

from redis import RedisError
from sqlalchemy.exc import DBAPIError

from config.errors import InputError
from config.knobs import Calls
from config.money import Usage, show
from workers.budget import Answer, fits
from workers.leases import Lease
from workers.llm.client import Endpoint
from workers.llm.dialect import Body
from workers.llm.reply import CallError, Reply, Trouble
from workers.runtime import Runtime
from workers.store import jobs, ledger
from workers.store.db import now
from workers.store.runs import Interrupted, stop_run
from workers.store.tables import Call, CallState, Run, RunState
from workers.warmup import Warmup

# A waiting call asks Redis this often, and SQL, which costs far more, this often.
_POLL_SECONDS, _REREAD_SECONDS = 0.3, 3.0
# A busy server gets this many more tries than a failing request, since waiting is free.
_EXTRA_PATIENCE = 5
_RECORDING_TRIES = 60


class Caller:
    """Makes the calls of one job."""

    def __init__(self, runtime: Runtime, lease: Lease, knobs: Calls) -> None:
        self._runtime, self._lease, self._knobs = runtime, lease, knobs
        self._job = lease.job
        self.calls = 0
        self.spent = 0

    def ask(self, body: Body, step: str, attempts: int) -> Reply:
        """Raises CallError once the same bytes have failed `attempts` times."""
        troubles: Counter[Trouble] = Counter()
        while True:
            try:
                return self._once(body, step)
            except CallError as error:
                if self._lease.stopped.is_set():
                    raise Interrupted("the run has stopped") from None
                troubles[error.trouble] += 1
                allowed = {
                    Trouble.FAILED: attempts,
                    Trouble.UNREACHABLE: self._knobs.attempts,
                    Trouble.BUSY: self._knobs.attempts + _EXTRA_PATIENCE,
                }
                if troubles[error.trouble] >= allowed.get(error.trouble, 1):
                    if error.trouble in (Trouble.FAILED, Trouble.REFUSED):
                        raise
                    self.stop(RunState.HALTED, f"{body.model}: {error}")
                backoff = self._knobs.retry_seconds * 2 ** (troubles.total() - 1)
                wait = max(error.retry_after or 0, backoff * random.uniform(0.5, 1))
                self._lease.stopped.wait(wait)

    def stop(self, state: RunState, reason: str) -> NoReturn:
        with self._runtime.store.writing() as session:
            stop_run(session, self._job.run_id, state, reason)
        raise Interrupted(reason)

    def _once(self, body: Body, step: str) -> Reply:
        call_id = uuid.uuid4().hex
        warmers = body.model.profile.warmers
        with closing(Warmup(self._runtime.redis, body.prefix, warmers, call_id)) as warmup:
            while True:
                with self._runtime.store.reading() as session:
                    run = session.get_one(Run, self._job.run_id)
                    twin = ledger.same_call(session, body.model, body.digest, self._job.sample)
                    totals = ledger.totals(session, run.id, ledger.account(session, body.model))
                if twin and twin.state == CallState.ANSWERED:
                    return Reply(twin.reply or "", twin.finish or "", None)
                if run.state != RunState.RUNNING or self._lease.stopped.is_set():
                    raise Interrupted("the run has stopped")
                endpoint = self._endpoint(body)
                stale_at = time.monotonic() + _REREAD_SECONDS
                while time.monotonic() < stale_at and not self._lease.stopped.is_set():
                    if (
                        not twin
                        and warmup.may_go()
                        and self._admit(call_id, body, step, run, totals)
                    ):
                        return self._send(call_id, endpoint, body, warmup)
                    with self._runtime.changed:
                        self._runtime.changed.wait(_POLL_SECONDS)

    def _endpoint(self, body: Body) -> Endpoint:
        try:
            return self._runtime.endpoint(body.model)
        except InputError as error:
            self.stop(RunState.HALTED, f"on the worker: {error}")

    def _admit(self, call_id: str, body: Body, step: str, run: Run, totals: ledger.Totals) -> bool:
        """Reserve the worst case in Redis, then write it to SQL. False means wait."""
        amount = body.worst_case
        answer = self._reserve(call_id, amount, run, totals)
        if answer is not Answer.GRANTED:
            return False
        opened = False
        try:
            with self._runtime.store.writing() as session:
                jobs.held(session, self._job)
                run = session.get_one(Run, run.id)
                totals = ledger.totals(session, run.id, totals.account)
                if (
                    run.state != RunState.RUNNING
                    or not fits(amount, run, totals, ledger.in_flight(session))
                    or ledger.same_call(session, body.model, body.digest, self._job.sample)
                ):
                    return False
                moment = now(session)
                call = Call(
                    id=call_id,
                    provider=body.model.provider,
                    model=body.model.name,
                    address=body.model.base_url,
                    price=body.model.price.model_dump(),
                    request_digest=body.digest,
                    sample=self._job.sample,
                    run_id=run.id,
                    job_id=self._job.id,
                    step=step,
                    state=CallState.SENT,
                    account=totals.account,
                    reserved=amount,
                    started_at=moment,
                    lease_until=moment + jobs.LEASE_SECONDS,
                )
                ledger.open_call(session, call, body.data)
            self._lease.call_id, opened = call_id, True
            return True
        finally:
            if not opened:
                self._runtime.budget.release([call_id])

    def _reserve(self, call_id: str, amount: int, run: Run, totals: ledger.Totals) -> Answer:
        if amount > run.call_budget:
            self._stop_at_cap(run, "call_budget", amount)
        answer = self._runtime.budget.reserve(call_id, amount, run, totals)
        if answer in (Answer.OVER_RUN, Answer.OVER_DAY):
            self._stop_at_cap(
                run, "budget" if answer is Answer.OVER_RUN else "daily_budget", amount
            )
        return answer

    def _stop_at_cap(self, run: Run, name: str, amount: int) -> NoReturn:
        cap = getattr(run, name)
        reason = (
            f"the next call could cost {show(amount)}, more than the "
            f"--{name.replace('_', '-')} of {show(cap)} leaves"
        )
        with self._runtime.store.writing() as session:
            # The user may have raised the cap since `run` was read.
            if getattr(session.get_one(Run, run.id), name) == cap:
                stop_run(session, run.id, RunState.CAPPED, reason)
        raise Interrupted(reason)

    def _send(self, call_id: str, endpoint: Endpoint, body: Body, warmup: Warmup) -> Reply:
        def on_first_token() -> None:
            if warmup.first_token():
                with self._runtime.changed:
                    self._runtime.changed.notify_all()

        try:
            try:
                reply = self._runtime.client.send(
                    endpoint,
                    body,
                    deadline_seconds=self._knobs.deadline_seconds
                    or body.model.profile.deadline_seconds,
                    cancelled=self._lease.cancelled,
                    on_first_token=on_first_token,
                )
            except CallError as error:
                self._record(call_id, body, error.usage, None, str(error))
                raise
            self._record(call_id, body, reply.usage, reply, None)
            return reply
        finally:
            self._lease.call_id = None

    def _record(
        self, call_id: str, body: Body, usage: Usage | None, reply: Reply | None, error: str | None
    ) -> None:
        cost = body.worst_case if usage is None else body.model.price.cost(usage)
        # The reply is paid for and exists only in this thread, so it outwaits a database restart.
        for tries_left in reversed(range(_RECORDING_TRIES)):
            try:
                with self._runtime.store.writing() as session:
                    totals = ledger.close_call(session, call_id, cost, reply, error)
                    if cost > body.worst_case:
                        reason = (
                            f"{body.model} billed {show(cost)} for a call that could cost "
                            f"{show(body.worst_case)} at most: it ignores the output limit or adds "
                            "to the prompt, so no cap can be promised"
                        )
                        stop_run(session, self._job.run_id, RunState.HALTED, reason)
                break
            except DBAPIError:
                if not tries_left:
                    raise
                time.sleep(1)
        self.calls += 1
        self.spent += cost
        # The reconciler clears a hold that is left behind.
        with suppress(RedisError):
            self._runtime.budget.settle(call_id, totals)
        with self._runtime.changed:
            self._runtime.changed.notify(2)
