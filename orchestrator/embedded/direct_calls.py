"""Asks a model outside any run, through the same ledger, caps and rate limits as a job."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Protocol

from redis import RedisError

from config.errors import InputError
from config.knobs.calls import Calls
from config.models import Model
from config.money import DEFAULT_CALL_BUDGET, amount
from config.resolve import resolve_models
from config.settings import Settings
from orchestrator.embedded.bundled_servers import BundledModels
from orchestrator.embedded.stack import Stack, shared_redis
from prompts.prompt import Prompt
from workers.app import connect
from workers.calls.caller import Caller, recorded
from workers.calls.lease_upkeep import LeaseUpkeep, every_second
from workers.calls.requesters import DirectBudget, DirectRequest
from workers.calls.resources import CallResources
from workers.llm.dialect import Body
from workers.llm.reply import REFUSED, CallError, Reply, Trouble
from workers.store import ledger
from workers.store.db import Store, now
from workers.store.leases import Limits
from workers.store.runs import Interrupted, Postponed

# Somebody is waiting for the answer, so a longer pause is an error.
_LONGEST_WAIT_SECONDS = 60

Dollars = str | float | None


class Ask(Protocol):
    def __call__(self, prompt: Prompt, sample: int = 0) -> Reply: ...


class DirectCalls(ExitStack):
    """Any models under one budget. With a `name`, the budget includes what that name has spent.

    Redis and the bundled servers start with the first request that the ledger cannot answer.
    """

    def __init__(
        self,
        budget: Dollars = None,
        daily_budget: Dollars = None,
        name: str | None = None,
        concurrency: int = 16,
        knobs: Calls | None = None,
        longest_wait: float = _LONGEST_WAIT_SECONDS,
    ) -> None:
        super().__init__()
        own, daily = (None if cap is None else amount(cap) for cap in (budget, daily_budget))
        self._settings, self._knobs = Settings(), knobs or Calls()
        self._store = Store(self._settings.database)
        with self._store.reading() as session:
            limits = Limits(own, daily, DEFAULT_CALL_BUDGET, concurrency, resumed_at=now(session))
        self._budget = DirectBudget(ledger.purse(name or uuid.uuid4().hex), limits)
        self._longest_wait = longest_wait
        self._starting = threading.Lock()
        self._resources: CallResources | None = None

    @property
    def spent(self) -> int:
        with self._store.reading() as session:
            return ledger.spent(session, self._budget.name)

    def asker_for(self, model: Model) -> Ask:
        """The function that asks this model. Any number of threads may call it.

        It raises CallError if that one request keeps failing, and Interrupted if no more may be
        asked. A refusal is a reply.
        """
        limits = self._budget.limits
        uncapped = limits.budget is None and limits.daily_budget is None
        if uncapped and not (model.price.free or model.profile.pretend):
            raise InputError(f"{model} is a paid model, so it needs --budget USD")
        model.api_keys()
        return partial(self._ask, model)

    def _ask(self, model: Model, prompt: Prompt, sample: int = 0) -> Reply:
        body, request = Body.build(model, prompt), DirectRequest(self._budget, sample)
        with self._store.reading() as session:
            if reply := recorded(request, ledger.same_calls(session, body)):
                return reply
        resources = self._started()
        with resources.leases.hold(request):
            caller = Caller(resources, request, self._knobs)
            while True:
                try:
                    return caller.ask(body, "errand", self._knobs.attempts)
                except Postponed as wait:
                    self._sit_out(request, wait)
                except CallError as error:
                    if error.trouble is not Trouble.REFUSED:
                        raise
                    return Reply(str(error), REFUSED, None)
                except RedisError as error:
                    raise Interrupted(f"Redis does not answer: {error}") from None

    def _sit_out(self, request: DirectRequest, wait: Postponed) -> None:
        with self._store.reading() as session:
            seconds = (wait.until or 0) - now(session)
        if seconds > self._longest_wait:
            raise wait
        request.stopped.wait(seconds)

    def _started(self) -> CallResources:
        with self._starting:
            if self._resources is None:
                self._store.check()
                settings = self._settings
                url = shared_redis(settings) or self.enter_context(Stack(settings)).start_redis()
                bundled = self.enter_context(closing(BundledModels(settings)))
                resources = CallResources(
                    self._store, self.enter_context(connect(url)), bundled.endpoint
                )
                self.callback(resources.client.close)
                upkeep, stop = LeaseUpkeep(resources), threading.Event()
                for chore in (upkeep.renew, upkeep.clear_away):
                    self.callback(every_second(chore, stop).join)
                self.callback(stop.set)
                self.callback(resources.leases.wind_down)
                self._resources = resources
            return self._resources


@contextmanager
def model_asker(
    model: str,
    base_url: str | None = None,
    price: str | None = None,
    budget: Dollars = None,
    daily_budget: Dollars = None,
) -> Iterator[Ask]:
    """The function that asks one model, from the values of a command's options."""
    (resolved,) = resolve_models([model], base_url, price)
    with DirectCalls(budget, daily_budget, concurrency=resolved.profile.concurrency) as calls:
        yield calls.asker_for(resolved)
