"""One request of a job and, if the judge asks for it, one repair."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from waves.passes.common.contract import Failure, Pass, Verdict
from waves.passes.common.whole_book import BookWork
from waves.passes.common.work import Work
from workers.calls.caller import Caller
from workers.calls.leases import Lease
from workers.jobs.fitting import Fitter
from workers.llm.dialect import Body
from workers.llm.reply import COMPLETE, CUT_OFF, REFUSED, CallError, Reply, TooLong, Trouble
from workers.store.db import Store


class Conversation:
    def __init__(self, store: Store, lease: Lease, caller: Caller, each: Pass[Any]) -> None:
        self._fitter, self._pass = Fitter(store, lease, caller), each

    @property
    def notes(self) -> list[str]:
        """What the user should know of the model."""
        overflow = self._fitter.overflow
        return [f"requests are being shortened, since {overflow}"] if overflow else []

    def hold(self, work: Work | BookWork, attempts: int, may_narrow: bool = True) -> Verdict:
        """With `may_narrow`, a refused request is made again without the text around it."""
        each, step = self._pass, work.key
        if not each.asks(work.recipe) or (request := self._request(work)) is None:
            return Verdict()
        body, answer = request
        salvage = partial(each.salvage, work)
        try:
            sent, reply = self._fitter.ask(body, answer, step, attempts, salvage)
        except TooLong as error:
            return self._in_parts(work, attempts, error)
        except CallError as error:
            if error.trouble is not Trouble.REFUSED:
                return Verdict(fault=str(error))
            reply = Reply(str(error), REFUSED, None)
        if reply.finish == CUT_OFF:
            return Verdict(fault="the reply was cut off at the output limit")
        if reply.finish == REFUSED:
            # A filter may have objected to the neighbours' sentences.
            if may_narrow and (narrower := work.narrowed()):
                return self.hold(narrower, attempts)
            return Verdict(fault=f"the provider refused it: {reply.text}")

        verdict = each.judge(work, [reply.text])
        if verdict.repair:
            with suppress(CallError):
                body = sent.with_turn(reply.text, verdict.repair)
                _, second = self._fitter.ask(
                    body, answer, f"{step} repair", attempts, salvage, may_double=False
                )
                if second.finish == COMPLETE:
                    return each.judge(work, [reply.text, second.text])
        return verdict

    def _request(self, work: Work | BookWork) -> tuple[Body, int] | None:
        """The body, and the output limit for its answer alone.

        What a job has asked once, it asks in the same words again. The other fields follow the
        `server` knobs, which may have been changed to mend a failure.
        """
        model, prompt = work.recipe.model(self._pass.role), self._pass.request(work)
        if stored := self._fitter.first_sent(model, work.key):
            prompt = replace(stored.prompt, output_limit=(prompt or stored.prompt).output_limit)
        return (Body.build(model, prompt), prompt.output_limit) if prompt else None

    def _in_parts(self, work: Work | BookWork, attempts: int, error: TooLong) -> Verdict:
        each = self._pass
        if parts := each.split(work):
            return each.join(
                work, [(part, self.hold(part, attempts, may_narrow=False)) for part in parts]
            )
        if narrower := work.narrowed():
            return self.hold(narrower, attempts)
        if each.failure is Failure.GAP:
            return Verdict(fault=str(error))
        # It is no failure, since asking again could not help.
        return Verdict(notes=[f"a part was skipped, since {error}"])
