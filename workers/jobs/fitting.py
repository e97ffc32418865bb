"""Sends a job's request with the output limit that its model needs and its window allows.

What is learnt of a model changes nothing in a request but that limit, and never changes a request
that has been paid for.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from config.models import Model
from waves.language.sizes import rough_tokens
from workers.calls.admission import Outdated
from workers.calls.caller import Caller, recorded
from workers.calls.learning import THINKING_ROOMS, prompt_room
from workers.calls.leases import Lease
from workers.llm.dialect import Body
from workers.llm.reply import COMPLETE, CUT_OFF, Reply, TooLong
from workers.store import jobs, ledger
from workers.store.db import Session, Store
from workers.store.model_traits import Traits, declared_traits, traits_of
from workers.store.tables import RunState

# A limit is about twice the reply that is expected. With less of it than this, a request is split.
_LEAST_OF_LIMIT, _LEAST_OF_THINKING = 0.6, 0.25
_MORE_ROOM = " with more room"
_THINKS_TOO_LONG = (
    "thinks until it is cut off: switch its thinking off with server.body in the --config file, "
    "raise server.thinking_tokens there or the server's context, or choose another model"
)

# Makes a complete reply of one that was cut off, if it can.
Salvage = Callable[[str], str | None]


def fitted(body: Body, answer: int, traits: Traits) -> Body:
    """With room for `answer` tokens and for thinking, or what the window leaves of that."""
    limit = max(body.output_limit, answer + traits.thinking)
    if traits.window:
        limit = min(limit, traits.window - prompt_room(body))
        if limit < answer * _LEAST_OF_LIMIT + traits.thinking * _LEAST_OF_THINKING:
            raise TooLong("the request is too long", traits.window)
    return body.with_limit(limit)


class Fitter:
    def __init__(self, store: Store, lease: Lease, caller: Caller) -> None:
        self._store, self._lease, self._caller = store, lease, caller
        # Why the server last found a request too long.
        self.overflow: TooLong | None = None
        self._taught = False

    def first_sent(self, model: Model, step: str) -> Body | None:
        """What the job asked at this step under an earlier claim, whatever has changed since."""
        return next((body for body, _ in self._earlier(model, step)), None)

    def ask(
        self,
        body: Body,
        answer: int,
        step: str,
        attempts: int,
        salvage: Salvage,
        may_double: bool = True,
    ) -> tuple[Body, Reply]:
        """`answer` is the limit without thinking. Raises TooLong if the window cannot hold it.

        It asks again only with another limit, and there are few of those to try.
        """
        model, name = body.model, step
        # If that has changed since the claim, the check finds it before anything is sent.
        untaught = not (self._lease.run.learnt or self._caller.calls or self._taught)
        traits = declared_traits(model) if untaught else self._traits(model)
        paid = self._paid_for(body, answer, step, traits, salvage)
        while True:
            sent, used = paid or fitted(body, answer, traits), traits
            check = None if paid else partial(self._check, model, used)
            try:
                reply = self._caller.ask(sent, name, attempts, check)
            except (Outdated, TooLong) as error:
                paid, traits = None, self._traits(model)
                if isinstance(error, TooLong):
                    self.overflow = error
                    if fitted(body, answer, traits) == sent:
                        raise
                continue
            if reply.finish != CUT_OFF:
                return sent, reply
            if whole := salvage(reply.text):
                return sent, replace(reply, text=whole, finish=COMPLETE)

            paid, name, traits = None, step + _MORE_ROOM, self._traits(model)
            if fitted(body, answer, traits).output_limit > sent.output_limit:
                continue
            full = traits.window and prompt_room(sent) + sent.output_limit >= traits.window
            thought = traits.thinking and 4 * rough_tokens(reply.text) < answer
            if thought and (full or traits.thinking >= THINKING_ROOMS[-1]):
                self._halt_unless_it_ever_finished(model)
                may_double = False
            if full:
                raise TooLong("the reply did not fit", traits.window)
            if not may_double:
                return sent, reply
            # This model's tokenizer may need more than was predicted.
            body, may_double = sent.with_limit(2 * sent.output_limit), False

    def _earlier(self, model: Model, step: str) -> list[tuple[Body, ledger.SameCall]]:
        if not self._lease.run.asked_before:
            return []
        with self._store.reading() as session:
            return ledger.job_calls(session, self._lease.job.id, [step, step + _MORE_ROOM], model)

    def _paid_for(
        self, body: Body, answer: int, step: str, traits: Traits, salvage: Salvage
    ) -> Body | None:
        """The request as it was answered when less was known of the model, or under other knobs."""
        for sent, call in self._earlier(body.model, step):
            usable = call.state in ledger.OUT or call.finish not in (None, CUT_OFF)
            if self._lease.accepts(call.sample) and (usable or self._is_answered(sent, salvage)):
                return sent
        if traits == Traits(body.model.profile.thinking_tokens, None):
            return None
        rooms = (answer + room for room in THINKING_ROOMS if room <= traits.thinking)
        bodies = (body, *map(body.with_limit, rooms))
        return next((sent for sent in bodies if self._is_answered(sent, salvage)), None)

    def _is_answered(self, body: Body, salvage: Salvage) -> bool:
        with self._store.reading() as session:
            reply = recorded(self._lease, ledger.same_calls(session, body))
        return reply is not None and (reply.finish != CUT_OFF or bool(salvage(reply.text)))

    def _traits(self, model: Model) -> Traits:
        self._taught = True
        with self._store.reading() as session:
            return traits_of(session, model, self._since)

    def _check(self, model: Model, used: Traits, session: Session) -> None:
        if traits_of(session, model, self._since) != used:
            raise Outdated

    @property
    def _since(self) -> float:
        """A job that began before the run was resumed keeps the window that it was split by."""
        run, resumed_at = self._lease.run, self._lease.run.limits.resumed_at
        return resumed_at if self._lease.job.started_at >= resumed_at else run.created_at

    def _halt_unless_it_ever_finished(self, model: Model) -> None:
        job = self._lease.job
        with self._store.writing_to(job.run_id) as session:
            if ledger.has_finished_a_reply(session, job.run_id, model):
                return
            # The remedy may be on the server, so neither this reply nor this window may be kept.
            jobs.write(session, job, sample=job.sample + 1, started_at=None)
        self._caller.stop(RunState.HALTED, f"{model} {_THINKS_TOO_LONG}")
