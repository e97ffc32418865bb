"""A worker in the test's own thread, under a clock that the test moves.

SQL, Redis and HTTP are real. Messages wait in a list instead of the broker, so nothing happens
between two calls of `tick`.
"""

import time
from collections import deque
from datetime import datetime

import orchestrator.tasks  # noqa: F401
from config.money import usd
from orchestrator.books.run_waits import waiting_for
from orchestrator.planning.consent import settle_terms
from orchestrator.planning.options import Controls, Options
from orchestrator.scheduling import control, starting
from orchestrator.scheduling.reconciler import Reconciler
from tests.support.books import chinese_book
from tests.support.provider import PRICE_OPTION
from workers import tasks
from workers.app import app
from workers.calls.batch_sender import BatchSender
from workers.runtime import Runtime
from workers.store.db import open_store
from workers.store.tables import Run, RunState

# A small book of few passes, since every call is real work.
_KNOBS = """
chunker: {{target_output_tokens: 200}}
passes: {{read: {read}, style: false, seam: false, reflow: false}}
calls: {{retry_seconds: 0, {calls}}}
"""


class Bench:
    def __init__(self, redis, provider, folder, monkeypatch):
        self.redis, self.provider, self.folder = redis, provider, folder
        self._ahead, real = 0.0, time.time
        monkeypatch.setattr(time, "time", lambda: real() + self._ahead)
        monkeypatch.setattr(
            "celery.canvas._chord.apply_async",
            lambda chord, task_id: self._tasks.extend([*chord.tasks, chord.body]),
        )
        monkeypatch.setattr(
            app, "send_task", lambda name, args, **_: self._tasks.append(app.signature(name, args))
        )
        for name in ("DEEPSEEK", "OPENAI", "CUSTOM"):
            monkeypatch.setenv(f"{name}_API_KEY", "sk-first")
        self.runtime = None
        self.restart()

    def restart(self):
        """All that was not in SQL is lost."""
        self.close()
        self.redis.flushall()
        self._tasks = deque()
        self.store = open_store()
        self.runtime = Runtime(self.store, self.redis, start_bundled=None)
        tasks.install(self.runtime)
        self._chores = (
            Reconciler(self.runtime, None).reconcile,
            BatchSender(self.runtime, None).send_and_fetch,
        )

    def close(self):
        if self.runtime:
            self.runtime.client.close()

    def set_clock(self, iso):
        self._ahead += datetime.fromisoformat(iso).timestamp() - time.time()

    def submit(self, model="custom:test", paragraphs=12, calls="", read=True, yaml=None, **options):
        book, knobs = self.folder / "book.txt", self.folder / "knobs.yaml"
        book.write_text(chinese_book("bench", 1, paragraphs), encoding="utf-8")
        knobs.write_text(yaml or _KNOBS.format(read=read, calls=calls))
        given = {"path": book, "to": "ru", "from": "zh", "config": knobs, "model": model}
        given |= {"base_url": self.provider.url, "price": PRICE_OPTION, "budget": 5}
        self._run_id = starting.start(
            self.store,
            Options.parse(given | options),
            lambda plan: settle_terms(plan, lambda question: False, True),
            lambda session, run: control.attend(session, run, watched=False),
        ).id
        self._dispatch()

    def follow(self, run):
        self._run_id = run.id
        self._dispatch()
        return self.finish()

    def resume(self, **controls):
        self.change(lambda session, run: control.resume(session, run, Controls.parse(controls)))
        self._dispatch()

    def change(self, change):
        with self.store.writing() as session:
            change(session, session.get_one(Run, self._run_id))

    def tick(self, seconds=1, times=1):
        for _ in range(times):
            self._ahead += seconds
            for chore in self._chores:
                chore()
                self._work()

    def _dispatch(self):
        self._tasks.append(app.signature("wavebook.dispatch", [self._run_id]))
        self._work()

    def _work(self):
        while self._tasks:
            self._tasks.popleft()()

    def finish(self, seconds=5):
        for _ in range(100):
            if self.run.state != RunState.RUNNING:
                break
            self.tick(seconds)
        return self.run.state

    @property
    def run(self):
        with self.store.reading() as session:
            return session.get_one(Run, self._run_id)

    @property
    def spent(self):
        return usd(self.run.spent)

    @property
    def waiting(self):
        with self.store.reading() as session:
            return waiting_for(session, self.run)

    def paid_once(self):
        answered = [seen.body for seen in self.provider.seen if not seen.refused]
        return 0 < len(answered) == len(set(answered))
