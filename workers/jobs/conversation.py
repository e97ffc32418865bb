"""What one job asks of the model, and what it makes of the replies."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from config.models import Model
from config.money import show
from config.recipe import Recipe
from prompts.prompt import Prompt
from waves.glossary.names import confirm
from waves.language.marks import plain
from waves.language.scripts import has_words
from waves.passes.common import mending
from waves.passes.common.contract import Verdict
from waves.passes.common.work import Work
from waves.passes.draft import DRAFT
from waves.passes.order import CHUNK_EDITS, NAMES, PASSES, passes
from workers.calls.caller import Caller
from workers.calls.leases import Lease
from workers.llm.dialect import Body
from workers.llm.reply import COMPLETE, CUT_OFF, REFUSED, CallError, Reply, Trouble
from workers.runtime import Runtime
from workers.store import jobs, ledger, results
from workers.store.chapters import current, revisions
from workers.store.db import now
from workers.store.runs import Postponed, Unavailable, stop_run
from workers.store.tables import PERSON, JobState, RunState

# How long a failed draft waits to see whether the others fail too.
_PROOF_SECONDS = 2


def work_on(runtime: Runtime, lease: Lease) -> str:
    """Returns a line for Flower."""
    return _Conversation(runtime, lease).run()


class _Conversation:
    def __init__(self, runtime: Runtime, lease: Lease) -> None:
        self._runtime, self._store = runtime, runtime.store
        self._job = job = lease.job
        self._run = lease.run
        self._recipe = recipe = Recipe.model_validate(self._run.recipe)
        self._address = (recipe.draft if job.pass_name == DRAFT.name else recipe.editor).base_url
        self._caller = Caller(runtime, lease, recipe.knobs.calls)
        self._attempts = recipe.knobs.calls.attempts
        # Why the job went over to the fallback model, if it did.
        self._diverted: str | None = None
        self._state: JobState | None = None

    def run(self) -> str:
        job = self._job
        if job.cut_id is None:
            self._end(self._answer_questions())
        elif job.pass_name == DRAFT.name:
            work = self._work(job.cut_id)
            stand_in = Model.model_validate(job.model) if job.model else work.recipe.draft
            self._draft(_drafted_by(stand_in, work), self._attempts)
            if self._state is None:
                self._end(Verdict())
        else:
            self._end(*self._edit(self._work(job.cut_id)))
        calls = f"{self._caller.calls} call{'s' * (self._caller.calls != 1)}"
        return f"{show(self._caller.spent)} · {calls} · {self._state}"

    def _end(self, last: Verdict, steps: Sequence[results.Step] = ()) -> None:
        job = results.after(self._job, last)
        if self._diverted:
            note = f"drafted by {self._recipe.fallback}: {self._diverted}"
            job = replace(job, notes=[*job.notes, note])
        with self._store.writing() as session:
            results.add(session, job, steps, last.terms)
            if job.missing:
                # What a person has translated is no gap, whatever became of its draft.
                written = current(revisions(session, self._run, job.chapter_key, job.missing))
                job = replace(job, missing=[key for key in job.missing if key not in written])
            self._state = JobState.FAILED if job.missing or last.fault else JobState.DONE
            results.save(session, job, self._address, self._state)
            if last.fault and jobs.keeps_failing(session, job):
                stop_run(session, job.run_id, RunState.HALTED, _hopeless(self._recipe.editor, last))
        self._job = job

    def _work(self, cut_id: int) -> Work:
        job = self._job
        chapter = self._runtime.chapter(cut_id)
        start = chapter.positions[job.segments[0]]
        bank = self._runtime.bank(job.translation_id, self._run.bank_version)
        work = Work(self._recipe, chapter, start, start + len(job.segments), bank)
        wide = job.pass_name in CHUNK_EDITS
        return replace(work, window=self._recipe.knobs.editing.window) if wide else work

    def _draft(self, work: Work, attempts: int) -> None:
        """Ask for the segments together, then for halves of them, down to the one that fails.

        The halves are always the same, so a rerun finds stored bytes for whatever is missing.
        """
        keys = {segment.key for segment in work.segments}
        single = work.recipe.draft.profile.specialist
        if (len(keys) == 1 or not single) and keys <= set(self._job.missing):
            try:
                verdict = self._translate(work, attempts)
            except Unavailable as outage:
                # Every job asks the first model first, so drafts go back to it when it recovers.
                if work.recipe.fallback is None or work.recipe.fallback == work.recipe.draft:
                    raise
                self._diverted = str(outage)
                self._draft(_drafted_by(work.recipe.fallback, work), attempts)
                return
            self._keep(work, verdict)
        if len(keys) > 1 and keys & set(self._job.missing):
            for half in work.halves():
                # Splitting further is the retry of a half, unless it is one segment.
                self._draft(half, 1 if half.end - half.start > 1 else min(self._attempts, 2))

    def _keep(self, work: Work, verdict: Verdict) -> None:
        steps = _polished(DRAFT.name, verdict.texts, work)
        job = results.after(self._job, verdict)
        if not job.missing and not verdict.fault:
            self._end(verdict, steps)
            return
        # With one segment a request there is no search to save.
        suspect = job.first_usable is False and not work.recipe.draft.profile.specialist
        first = self._job.first_usable is None
        with self._store.writing() as session:
            results.add(session, job, steps, verdict.terms)
            results.save(session, job, self._address)
            hopeless = suspect and first and jobs.keeps_failing(session, job)
            unproven, moment = suspect and jobs.unproven(session, job), now(session)
        self._job = job
        if hopeless:
            self._caller.stop(RunState.HALTED, _hopeless(work.recipe.draft, verdict))
        if unproven:
            raise Postponed("the model has given nothing usable yet", moment + _PROOF_SECONDS)

    def _translate(self, work: Work, attempts: int) -> Verdict:
        if not any(has_words(plain(text)) for text in work.sources):
            return Verdict({segment.key: segment.text for segment in work.segments})
        verdict = self._converse(work, attempts)
        fallback = work.recipe.fallback
        if (
            verdict.texts
            or len(work.segments) > 1
            or fallback is None
            or fallback == work.recipe.draft
        ):
            return verdict
        second = self._converse(_drafted_by(fallback, work), self._attempts)
        if not second.texts:
            return replace(second, fault=f"{verdict.fault}; and at {fallback}, {second.fault}")
        note = f"“{work.sources[0][:30]}” was drafted by {fallback}, since {verdict.fault}"
        return replace(second, notes=[note, *second.notes])

    def _edit(self, work: Work) -> tuple[Verdict, list[results.Step]]:
        work, each = self._with_texts(work), PASSES[self._job.pass_name]
        mended = each.prepare(work)
        verdict = self._converse(replace(work, texts={**work.texts, **mended}), self._attempts)
        return verdict, [(mending.RESPELLING, mended), *_polished(each.name, verdict.texts, work)]

    def _with_texts(self, work: Work) -> Work:
        own = set(self._job.segments)
        keys = [segment.key for segment in (*work.preceding, *work.segments, *work.following)]
        with self._store.reading() as session:
            history = revisions(session, self._run, self._job.chapter_key, keys)
        texts = current(history)
        carryover = self._recipe.knobs.context.carryover
        neighbours = {key: text for key, author, text in history if author == DRAFT.name}
        if carryover == "final" and self._job.pass_name in CHUNK_EDITS:
            neighbours |= {s.key: texts[s.key] for s in work.preceding if s.key in texts}
        return replace(
            work,
            texts={key: text for key, text in texts.items() if key in own},
            neighbours={} if carryover == "source" else neighbours,
            locked=frozenset(key for key, author, _ in history if author == PERSON),
        )

    def _converse(self, work: Work, attempts: int) -> Verdict:
        """One request and, if the judge asks for it, one repair."""
        each = next(each for each in passes(work.recipe) if each.name == self._job.pass_name)
        step = f"{work.segments[0].key}+{len(work.segments)}{' alone' * work.alone}"
        body = self._body(work.recipe.model(each.role), step, lambda: each.request(work))
        if body is None:
            return Verdict()
        try:
            body, reply = self._ask(body, step, attempts)
        except CallError as error:
            return Verdict(fault=str(error))
        if reply.finish == CUT_OFF:
            return Verdict(fault="the reply was cut off at the output limit")
        if reply.finish == REFUSED:
            splits = each.name == DRAFT.name and len(work.segments) > 1
            if splits or each.single or work.alone:
                return Verdict(fault=f"the provider refused it: {reply.text}")
            # A filter may have objected to the neighbours' sentences.
            return self._converse(replace(work, alone=True), attempts)

        verdict = each.judge(work, [reply.text])
        if verdict.repair:
            with suppress(CallError):
                body = body.with_turn(reply.text, verdict.repair)
                second = self._caller.ask(body, f"{step} repair", attempts)
                if second.finish == COMPLETE:
                    return each.judge(work, [reply.text, second.text])
        return verdict

    def _answer_questions(self) -> Verdict:
        """A question that gets no answer is left to the rules, so this cannot fail."""
        asked, text = self._job.questions or [], ""
        body = self._body(
            self._recipe.editor, NAMES, lambda: confirm.request(asked, self._recipe.templates)
        )
        with suppress(CallError):
            if body and (reply := self._ask(body, NAMES, self._attempts)[1]).finish == COMPLETE:
                text = reply.text
        answers = confirm.judge(asked, text)
        left = f"{answers.count(None)} pairs of names were left to the rules by the model"
        return Verdict(result=answers, notes=[left] * (None in answers))

    def _body(self, model: Model, step: str, request: Callable[[], Prompt | None]) -> Body | None:
        if self._run.asked_before:
            with self._store.reading() as session:
                if stored := ledger.stored_body(session, self._job.id, step, model):
                    return Body(model, stored)
        return Body.build(model, prompt) if (prompt := request()) else None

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


def _drafted_by(model: Model, work: Work) -> Work:
    return replace(work, recipe=work.recipe.model_copy(update={"draft": model}))


def _polished(author: str, texts: Mapping[str, str], work: Work) -> list[results.Step]:
    return [(author, texts), (mending.TYPOGRAPHY, mending.typeset(work, texts))]


def _hopeless(model: Model, verdict: Verdict) -> str:
    return f"{model} gives nothing usable for chunk after chunk ({verdict.fault})"
