"""Takes a claimed job to its end. How hard it tries follows from what its failure would mean."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from config.models import Model
from config.money import show
from config.recipe import Redo, parse_recipe
from waves.language.marks import plain
from waves.language.scripts import has_words
from waves.passes.common import mending
from waves.passes.common.contract import BookPass, ChunkPass, Failure, Verdict
from waves.passes.common.whole_book import BookWork
from waves.passes.common.work import Work
from waves.passes.order import PASSES
from workers.calls.caller import Caller
from workers.calls.leases import Lease
from workers.jobs.conversation import Conversation
from workers.jobs.material import load_work
from workers.runtime import Runtime
from workers.store import jobs, results, stages
from workers.store.call_texts import Quotable
from workers.store.chapters import current, revisions
from workers.store.db import now
from workers.store.runs import Postponed, Unavailable, stop_run
from workers.store.tables import JobState, RunState

# How long a failed draft waits to see whether the others fail too.
_PROOF_SECONDS = 2


def work_on(runtime: Runtime, lease: Lease) -> str:
    """Returns a line for Flower."""
    return _Attempt(runtime, lease).run()


class _Attempt:
    def __init__(self, runtime: Runtime, lease: Lease) -> None:
        self._runtime, self._store = runtime, runtime.store
        self._lease, self._job, self._run = lease, lease.job, lease.run
        self._pass = PASSES[lease.job.pass_name]
        recipe = parse_recipe(self._run.recipe)
        # The book's own, whatever stands in for its model, or the job would look out of date.
        self._address = recipe.model(self._pass.role).base_url
        if self._job.redo:
            recipe = Redo.model_validate(self._run.redo).applied(recipe)
        self._recipe, self._model = recipe, recipe.model(self._pass.role)
        self._caller = Caller(runtime, lease, recipe.knobs.calls)
        self._conversation = Conversation(runtime.store, lease, self._caller, self._pass)
        self._attempts = recipe.knobs.calls.attempts
        # Why the job went over to the fallback model, if it did.
        self._diverted: str | None = None
        self._state: JobState | None = None

    def run(self) -> str:
        each, job = self._pass, self._job
        if isinstance(each, BookPass):
            self._end(self._conversation.hold(BookWork(self._recipe, job.task), self._attempts))
        elif each.failure is Failure.GAP:
            work = self._load(each)
            stand_in = Model.model_validate(job.model) if job.model else work.recipe.draft
            self._draft(_drafted_by(stand_in, work), self._attempts)
            if self._state is None:
                self._end(Verdict())
        else:
            self._end(*self._ask_once(each))
        calls = f"{self._caller.calls} call{'s' * (self._caller.calls != 1)}"
        return f"{show(self._caller.spent)} · {calls} · {self._state}"

    def _load(self, each: ChunkPass) -> Work:
        work = load_work(self._runtime, self._lease, self._recipe, each)
        sources = [segment.text for segment in (*work.preceding, *work.following, *work.segments)]
        texts = [*sources, *work.neighbours.values(), *work.texts.values()]
        self._lease.quotable = Quotable(self._job.translation_id, work.chapter.key, texts)
        return work

    def _end(self, last: Verdict, steps: Sequence[results.Step] = ()) -> None:
        job = results.after(self._job, last)
        if last.fault and self._pass.failure is Failure.NOTE:
            note = f"the run went on without it, since {last.fault}"
            job, last = replace(job, notes=[*job.notes, note]), replace(last, fault=None)
        job = replace(job, notes=[*job.notes, *self._conversation.notes])
        if self._diverted:
            note = f"drafted by {self._recipe.fallback}: {self._diverted}"
            job = replace(job, notes=[*job.notes, note])
        with self._store.writing_to(job.run_id, durable=False) as session:
            results.add(session, job, steps, last.terms)
            if job.missing and not job.redo:
                # What a person has translated is no gap, whatever became of its draft.
                written = current(revisions(session, self._run, job.chapter_key, job.missing))
                job = replace(job, missing=[key for key in job.missing if key not in written])
            self._state = JobState.FAILED if job.missing or last.fault else JobState.DONE
            results.save(session, job, self._address, self._state)
            if last.fault and jobs.keeps_failing(session, job):
                stop_run(session, job.run_id, RunState.HALTED, _hopeless(self._model, last))
            was_last = stages.is_idle(session, job.run_id, job.position)
        self._job, self._lease.was_last = job, was_last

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
        steps = _polished(self._pass.name, verdict.texts, work)
        job = results.after(self._job, verdict)
        if not job.missing and not verdict.fault:
            self._end(verdict, steps)
            return
        # With one segment a request there is no search to save.
        suspect = job.first_usable is False and not work.recipe.draft.profile.specialist
        first = self._job.first_usable is None
        with self._store.writing_to(job.run_id, durable=False) as session:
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
        verdict = self._ask_for_draft(work, attempts)
        fallback = work.recipe.fallback
        if (
            verdict.texts
            or len(work.segments) > 1
            or fallback is None
            or fallback == work.recipe.draft
        ):
            return verdict
        second = self._ask_for_draft(_drafted_by(fallback, work), self._attempts)
        if not second.texts:
            return replace(second, fault=f"{verdict.fault}; and at {fallback}, {second.fault}")
        note = f"“{work.sources[0][:30]}” was drafted by {fallback}, since {verdict.fault}"
        return replace(second, notes=[note, *second.notes])

    def _ask_for_draft(self, work: Work, attempts: int) -> Verdict:
        """Several segments that are refused are split, not asked for again."""
        single = len(work.segments) == 1 and not work.recipe.draft.profile.specialist
        return self._conversation.hold(work, attempts, may_narrow=single)

    def _ask_once(self, each: ChunkPass) -> tuple[Verdict, list[results.Step]]:
        work = self._load(each)
        mended = each.prepare(work)
        prepared = replace(work, texts={**work.texts, **mended})
        verdict = self._conversation.hold(prepared, self._attempts)
        return verdict, [(mending.RESPELLING, mended), *_polished(each.name, verdict.texts, work)]


def _drafted_by(model: Model, work: Work) -> Work:
    return replace(work, recipe=work.recipe.model_copy(update={"draft": model}))


def _polished(author: str, texts: Mapping[str, str], work: Work) -> list[results.Step]:
    return [(author, texts), (mending.TYPOGRAPHY, mending.typeset(work, texts))]


def _hopeless(model: Model, verdict: Verdict) -> str:
    return f"{model} gives nothing usable for chunk after chunk ({verdict.fault})"
