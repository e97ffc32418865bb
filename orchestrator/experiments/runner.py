"""Carries an experiment out under one budget: the traps, then each arm, then the judges.

The steps take turns, and each may spend what the others have left. All that they learn is in the
ledger, so a second attempt retraces the first for nothing.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from decimal import Decimal
from functools import partial
from typing import Protocol, TypeVar

from config.models import Model
from config.money import DOLLAR
from orchestrator.embedded.direct_calls import Ask, DirectCalls
from orchestrator.experiments import trap_finding
from orchestrator.experiments.definition import Experiment
from orchestrator.experiments.outcomes import Outcome, read_outcome
from orchestrator.experiments.plan_file import ANCHOR
from orchestrator.experiments.trap_judging import Judges, TrapVotes, excerpt
from orchestrator.experiments.traps import Placed, Trap
from orchestrator.planning.options import Controls
from orchestrator.scheduling import control, starting
from prompts.prompt import Prompt
from workers.llm.reply import COMPLETE, CallError
from workers.store.db import Session, Store
from workers.store.run_calls import experiment_spending
from workers.store.runs import Interrupted, stop_run
from workers.store.tables import FINISHED, Run, RunState

Item = TypeVar("Item")
Result = TypeVar("Result")


class RunDriver(Protocol):
    """Sees runs through, and shows their progress."""

    store: Store

    def workers(self, runs: Sequence[Run]) -> AbstractContextManager[Callable[[Run], Run]]:
        """Yields the function that follows one of these runs until it ends or stops."""

    def restart(self, reference: str, change: Callable[[Session, Run], None]) -> Run: ...


class ExperimentRunner:
    """Its steps raise Interrupted if they have to stop."""

    def __init__(
        self,
        driver: RunDriver,
        experiment: Experiment,
        budget: int | None,
        say: Callable[[str], None],
    ) -> None:
        self._driver, self._store, self._experiment = driver, driver.store, experiment
        self._budget, self._say = budget, say
        self._concurrency = experiment.arms[ANCHOR].concurrency
        self._stopping = threading.Event()
        self._first_failures: dict[str, CallError] = {}

    def mine(self) -> list[Trap]:
        experiment = self._experiment
        kinds, miner = experiment.plan_file.traps, experiment.roles.miner
        cuts = list(trap_finding.cuts(experiment.cut_chapters[ANCHOR], kinds))
        with self._askers([miner]) as (ask,):

            def propose(cut_sides: trap_finding.CutSides) -> list[Trap]:
                try:
                    reply = ask(trap_finding.request(cut_sides, kinds, experiment.recipe))
                except CallError as error:
                    # If it answered next time, the traps would change under the arms.
                    raise Interrupted(f"{miner}: {error}") from None
                whole = reply.text if reply.finish == COMPLETE else reply.text.rpartition("\n")[0]
                return list(trap_finding.proposals(cut_sides, kinds, whole, str(miner)))

            return [trap for traps in self._each(propose, cuts) for trap in traps]

    def translate(self) -> dict[str, Outcome]:
        runs = {name: self._stored(name) for name in self._experiment.arms}
        if left := {name: run for name, run in runs.items() if run.state not in FINISHED}:
            with self._driver.workers(list(left.values())) as follow:
                for name, run in left.items():
                    self._say(f"Translating: {name}")
                    run = follow(self._driver.restart(run.id, partial(self._resume, name)))
                    if run.state not in FINISHED:
                        raise Interrupted(f"{name} is {run.state}: {run.reason}")
        with self._store.reading() as session:
            return {name: read_outcome(session, run) for name, run in runs.items()}

    def judge(
        self, traps: list[Placed], outcomes: Mapping[str, Outcome]
    ) -> dict[str, list[TrapVotes]]:
        """The same traps for every arm, wherever its own cuts fall."""
        experiment, judges = self._experiment, self._experiment.roles.judges
        trap_votes = {}
        with self._askers(judges) as asks:
            named = zip(map(str, judges), asks, strict=True)
            seats = {judge: partial(self._answer, judge, ask) for judge, ask in named}
            voters = Judges(seats, experiment.recipe)

            def vote_on(arm: str, turn: int) -> TrapVotes:
                placed, number = traps[turn], traps[turn].trap.chapter
                source = excerpt(placed, experiment.cut_chapters[ANCHOR][number].paragraphs)
                theirs, ours = (excerpt(placed, outcomes[n].aligned[number]) for n in (ANCHOR, arm))
                return voters.vote_on(placed, source, (theirs, ours), turn)

            for arm in list(outcomes)[1:]:
                if traps:
                    self._say(f"Judging: {arm}")
                trap_votes[arm] = self._each(partial(vote_on, arm), range(len(traps)))
        return trap_votes

    def _stored(self, name: str) -> Run:
        plan = self._experiment.arms[name]
        if plan.previous and plan.previous.state != RunState.CANCELLED:
            return plan.previous
        with self._store.writing() as session:
            run = starting.save(session, plan)
            run.budget = None if self._budget is None else 0
            stop_run(session, run.id, RunState.PAUSED, "it waits for its turn in an experiment")
        return run

    def _resume(self, name: str, session: Session, run: Run) -> None:
        plan = self._experiment.arms[name]
        # A price or the way of calling may have been put right since.
        run.recipe = plan.recipe.model_dump(mode="json")
        run.budget, run.concurrency = self._allowance(session, run.id), self._concurrency
        # What one arm had found of the limit would speed up the next.
        run.finds_limit = False
        control.resume(session, run, Controls())

    def _allowance(self, session: Session, payer: str) -> int | None:
        spent = experiment_spending(session, self._experiment.name)
        others = sum(amount for who, amount in spent.items() if who != payer)
        return None if self._budget is None else max(self._budget - others, 0)

    @contextmanager
    def _askers(self, models: Iterable[Model]) -> Iterator[list[Ask]]:
        name, calls = self._experiment.name, self._experiment.recipe.knobs.calls
        with self._store.reading() as session:
            allowance = self._allowance(session, name)
        dollars = None if allowance is None else str(Decimal(allowance) / DOLLAR)
        with DirectCalls(dollars, name=name, concurrency=self._concurrency, knobs=calls) as direct:
            yield [direct.asker_for(model) for model in models]

    def _answer(self, judge: str, ask: Ask, prompt: Prompt, repeat: int) -> str:
        if self._stopping.is_set():
            raise Interrupted("interrupted")
        try:
            reply = ask(prompt, repeat)
        except CallError as error:
            if self._first_failures.setdefault(judge, error) is error:
                self._say(f"{judge} failed to vote: {error}. The same command would ask it again.")
            return ""
        return reply.text if reply.finish == COMPLETE else ""

    def _each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        with ThreadPoolExecutor(self._concurrency) as pool:
            try:
                return list(pool.map(work, items))
            except BaseException:
                self._stopping.set()
                raise
