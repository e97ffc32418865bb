"""One request of a job and, if the judge asks for it, one repair."""

from contextlib import suppress
from typing import Any

from config.models import Model
from waves.passes.common.contract import Pass, Verdict
from waves.passes.common.whole_book import BookWork
from waves.passes.common.work import Work
from workers.calls.caller import Caller
from workers.calls.leases import Lease
from workers.llm.dialect import Body
from workers.llm.reply import COMPLETE, CUT_OFF, REFUSED, CallError, Reply, Trouble
from workers.store import ledger
from workers.store.db import Store


class Conversation:
    def __init__(self, store: Store, lease: Lease, caller: Caller, each: Pass[Any]) -> None:
        self._store, self._lease, self._caller, self._pass = store, lease, caller, each

    def hold(self, work: Work | BookWork, attempts: int, may_narrow: bool = True) -> Verdict:
        """With `may_narrow`, a refused request is made again without the text around it."""
        each, step = self._pass, work.key
        model = work.recipe.model(each.role)
        if not each.asks(work.recipe) or (body := self._body(model, work)) is None:
            return Verdict()
        try:
            body, reply = self._ask(body, step, attempts)
        except CallError as error:
            return Verdict(fault=str(error))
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
                body = body.with_turn(reply.text, verdict.repair)
                second = self._caller.ask(body, f"{step} repair", attempts)
                if second.finish == COMPLETE:
                    return each.judge(work, [reply.text, second.text])
        return verdict

    def _body(self, model: Model, work: Work | BookWork) -> Body | None:
        if self._lease.run.asked_before:
            with self._store.reading() as session:
                if stored := ledger.stored_body(session, self._lease.job.id, work.key, model):
                    return Body(model, stored)
        return Body.build(model, prompt) if (prompt := self._pass.request(work)) else None

    def _ask(self, body: Body, step: str, attempts: int) -> tuple[Body, Reply]:
        try:
            reply = self._caller.ask(body, step, attempts)
            if reply.finish == CUT_OFF:
                # This model's tokenizer, or its thinking, may need more than was predicted.
                body = body.with_more_room()
                reply = self._caller.ask(body, f"{step} with more room", attempts)
        except CallError as error:
            if error.trouble is not Trouble.REFUSED:
                raise
            reply = Reply(str(error), REFUSED, None)
        return body, reply
