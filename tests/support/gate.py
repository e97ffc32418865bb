"""Calls at the gate of a real Redis. No test waits: they read the pauses that they are given."""

from itertools import count

from config.knobs.calls import Calls
from config.models import Model
from workers.calls.gate import Applicant, Gate, Permit
from workers.llm.client import Endpoint
from workers.llm.reply import CallError
from workers.store.leases import Limits
from workers.store.ledger import Totals

MODEL = Model(provider="custom", name="m")
ONE, TWO = (Endpoint("http://127.0.0.1/v1", key) for key in ("one", "two"))
_IDS = count()


class Callers:
    """One run's calls, made by two workers in turn."""

    def __init__(self, redis, keys=(ONE,), model=MODEL, run="run", finds_limit=False, **knobs):
        self.gates, self.keys, self.model = [Gate(redis), Gate(redis)], keys, model
        self.knobs, self.out = Calls(**{"retry_seconds": 0, **knobs}), []
        self.limits = Limits(None, None, 100, 1000, resumed_at=0, finds_limit=finds_limit)
        self.totals = Totals(run, 0, "today", 0)

    def enter(self, tokens=0, amount=0, prefix=None, name=None):
        number = next(_IDS)
        call = (name or str(number), self.model, self.keys, prefix, tokens, amount)
        answer = self.gates[number % 2].enter(
            Applicant(*call, self.limits, self.totals, self.knobs)
        )
        if isinstance(answer, Permit):
            self.out.append(answer)
        return answer

    def goes(self, **call):
        """The key that it was given, if any."""
        return getattr(self.enter(**call), "endpoint", None)

    def fill(self, most=64):
        while len(self.out) < most and self.goes():
            pass
        return len(self.out)

    def succeed(self, unused=0):
        self.out.pop(0).succeed(self.totals, unused)

    def fail(self, trouble, after=None, job="job"):
        """The newest call, as a refusal comes at once."""
        error = CallError(trouble, "", usage=None, retry_after=after)
        return self.out.pop().fail(self.totals, error, job)
