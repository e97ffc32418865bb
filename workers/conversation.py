"""What one job asks of the model, and what it makes of the replies."""

from contextlib import suppress
from dataclasses import replace

from config.models import Model
from config.money import show
from config.recipe import Recipe
from waves.context import Work
from waves.contract import Verdict
from waves.draft import DRAFT
from waves.pipeline import PASSES, passes
from waves.text.scripts import has_words
from workers.caller import Caller
from workers.leases import Lease
from workers.llm.dialect import Body
from workers.llm.reply import COMPLETE, CUT_OFF, REFUSED, CallError, Reply, Trouble
from workers.runtime import Runtime
from workers.store import jobs, ledger, results
from workers.store.chapters import revisions
from workers.store.runs import stop_run
from workers.store.tables import JobState, Run, RunState, Translation


class Conversation:
    def __init__(self, runtime: Runtime, lease: Lease) -> None:
        self._store = runtime.store
        self._job = job = lease.job
        with self._store.reading() as session:
            self._run = session.get_one(Run, job.run_id)
            bank_version = session.get_one(Translation, job.translation_id).bank_version
        recipe = Recipe.model_validate(self._run.recipe)
        self._address = recipe.model(PASSES[job.pass_name].role).base_url
        if job.model:
            recipe = recipe.model_copy(update={"draft": Model.model_validate(job.model)})
        self._pass = next(each for each in passes(recipe) if each.name == job.pass_name)
        self._model = recipe.model(self._pass.role)
        self._caller = Caller(runtime, lease, recipe.knobs.calls)
        chapter = runtime.chapter(job.cut_id or 0)
        start = chapter.positions[job.segments[0]]
        bank = runtime.bank(job.translation_id, bank_version)
        self._work = Work(recipe, chapter, start, start + len(job.segments), bank)
        self._attempts = recipe.knobs.calls.attempts

    def run(self) -> str:
        if self._job.pass_name == DRAFT.name:
            self._draft(self._work, self._attempts)
            last = Verdict()
        else:
            last = self._converse(self._with_texts(self._work), self._attempts)
        with self._store.writing() as session:
            job = jobs.held(session, self._job)
            results.accept(session, job, last, self._address)
            jobs.let_go(job, JobState.FAILED if job.missing or last.fault else JobState.DONE)
            if last.fault and jobs.keeps_failing(session, job):
                stop_run(session, job.run_id, RunState.HALTED, self._hopeless(last))
        calls = f"{self._caller.calls} call{'s' * (self._caller.calls != 1)}"
        return f"{show(self._caller.spent)} · {calls} · {job.state}"

    def _draft(self, work: Work, attempts: int) -> None:
        """Ask for the segments together, then for halves of them, down to the one that fails.

        The halves are always the same, so a rerun finds stored bytes for whatever is missing.
        """
        keys = {segment.key for segment in work.segments}
        whole = len(keys) == 1 or not self._pass.single
        if whole and keys <= set(self._job.missing):
            if any(has_words(segment.text) for segment in work.segments):
                verdict = self._converse(work, attempts)
            else:
                verdict = Verdict({segment.key: segment.text for segment in work.segments})
            with self._store.writing() as session:
                first = self._job.first_usable is None
                self._job = jobs.held(session, self._job)
                results.accept(session, self._job, verdict, self._address)
                # With one segment a request there is no search to save.
                suspect = first and verdict.fault and not self._pass.single
                hopeless = suspect and jobs.keeps_failing(session, self._job)
            if hopeless:
                self._caller.stop(RunState.HALTED, self._hopeless(verdict))
        if len(keys) > 1 and keys & set(self._job.missing):
            for half in work.halves():
                # Splitting further is the retry of a half, unless it is one segment.
                self._draft(half, 1 if half.end - half.start > 1 else min(self._attempts, 2))

    def _converse(self, work: Work, attempts: int) -> Verdict:
        """One request and, if the judge asks for it, one repair."""
        step = f"{work.segments[0].key}+{len(work.segments)}{' alone' * work.alone}"
        with self._store.reading() as session:
            stored = ledger.stored_body(session, self._job.id, step, self._model)
        body = (
            Body(self._model, stored)
            if stored
            else Body.build(self._model, self._pass.request(work))
        )
        try:
            reply = self._caller.ask(body, step, attempts)
            if reply.finish == CUT_OFF:
                # This model's tokenizer, or its thinking, may need more than was predicted.
                body = body.with_more_room()
                reply = self._caller.ask(body, f"{step} with more room", attempts)
        except CallError as error:
            if error.trouble is not Trouble.REFUSED:
                return Verdict(fault=str(error))
            reply = Reply(str(error), REFUSED, None)
        if reply.finish == CUT_OFF:
            return Verdict(fault="the reply was cut off at the output limit")
        if reply.finish == REFUSED:
            splits = self._pass.name == DRAFT.name and len(work.segments) > 1
            if splits or self._pass.single or work.alone:
                return Verdict(fault=f"the provider refused it: {reply.text}")
            # A filter may have objected to the neighbours' sentences.
            return self._converse(replace(work, alone=True), attempts)
        verdict = self._pass.judge(work, [reply.text])
        if verdict.repair:
            with suppress(CallError):
                body = body.with_turn(reply.text, verdict.repair)
                second = self._caller.ask(body, f"{step} repair", attempts)
                if second.finish == COMPLETE:
                    return self._pass.judge(work, [reply.text, second.text])
        return verdict

    def _with_texts(self, work: Work) -> Work:
        keys = [segment.key for segment in (*work.preceding, *work.segments, *work.following)]
        with self._store.reading() as session:
            history = revisions(session, self._run, self._job.chapter_key, keys)
        return replace(
            work,
            texts={key: text for key, _, text in history if key in self._job.segments},
            drafts={key: text for key, author, text in history if author == DRAFT.name},
        )

    def _hopeless(self, verdict: Verdict) -> str:
        return f"{self._model} gives nothing usable for chunk after chunk ({verdict.fault})"


def work_on(runtime: Runtime, lease: Lease) -> str:
    return Conversation(runtime, lease).run()
