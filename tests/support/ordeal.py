"""One translation of a tiny book by real processes, under the faults of a plan.

It plays the user too: a command that has ended without the book is given again.
"""

import hashlib
import os
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from sqlmodel import select

from config.money import DOLLAR
from config.settings import Settings
from orchestrator.embedded.stack import Stack
from tests.support import damage
from tests.support.commands import PATIENCE, Machine
from tests.support.faults import OUTAGES, PASSES
from tests.support.postgres import Postgres
from tests.support.provider import BREAK_OFF, Provider
from workers.store import stages
from workers.store.db import Store
from workers.store.tables import FINISHED, Call, CallState, Run

CONCURRENCY = 3
_AMPLE_USD = 5
# With the default of three attempts, one job in 125 would give up, and the book would differ.
_KNOBS = """
chunker: {strategy: greedy, target_output_tokens: 50}
passes: {reflow: true}
calls: {retry_seconds: 0, attempts: 10}
"""
_FAILURES = ((500, "internal error"), (429, "slow down"), BREAK_OFF, BREAK_OFF)
_FOLLOWS = {"vote": "draft", "export": "reflow"}
_BOOK = """第一章 渡口
林远舟天没亮就到了渡口。
河上的雾还没有散。
苏晚晴已经在船头等了很久。
她把一封信递了过去。
林远舟看完信，半天没有说话。
船夫解开缆绳，撑起了竹篙。
苏晚晴望着对岸的山。
远舟把信收进了袖子里。
第二章 山门
山路比林远舟记得的更陡。
苏晚晴走在前面，一次也没有回头。
石阶上落满了去年的叶子。
远舟在山门前停下了脚步。
门上的铜环已经生了锈。
晚晴伸手推开了那扇门。
院子里一个人也没有。
林远舟终于叹了一口气。
"""
# Short forms raise questions for W1.5, and a name that no edit puts in is left to the terms pass.
_NAMES = {"林远舟": "Линь Юаньчжоу", "远舟": "Юаньчжоу", "苏晚晴": "Су Ваньцин", "晚晴": "Ваньцин"}


@dataclass
class Outcome:
    book: bytes = b""
    # The pass of each request, by its body.
    requests: dict[bytes, str] = field(default_factory=dict)
    bill: float = 0
    problems: list[str] = field(default_factory=list)
    # By fault: the seconds from the restart, or the end of the outage, to the next request.
    delays: list[tuple[str, float]] = field(default_factory=list)
    # How often each kind of harm was really done.
    harm: Counter = field(default_factory=Counter)


def undergo(plan, clean=None):
    """Without the outcome of a clean run to compare with, the plan must be free of faults."""
    with ExitStack() as stack:
        return _Ordeal(plan, clean, stack).run()


def _with_names(answer, messages):
    if answer.kind != "draft":
        return None
    source = messages[1][1].partition("# SOURCE\n")[2].partition("\n\n")[0]
    lines = answer.text.split("\n")
    for name, form in _NAMES.items():
        # Only its first line in the chunk gets the name.
        for index in [n for n, line in enumerate(source.split("\n")) if name in line][:1]:
            lines[index] = f"{lines[index][:-1]} {form}."
            lines.append(f"{name} | {form} | person | unknown")
    return "\n".join(lines)


class _Ordeal:
    def __init__(self, plan, clean, stack):
        self._plan, self._clean, self._outcome = plan, clean, Outcome()
        self._folder = folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._disk = folder / "disk"
        self._disk.mkdir()
        if plan.has("disk"):
            stack.enter_context(damage.small_disk(self._disk))
        self._postgres = stack.enter_context(Postgres()) if plan.has("postgres") else None
        database = self._postgres and self._postgres.url
        settings = Settings(home=self._disk / "home", redis_url=None, database_url=database)
        self._store, self._logs = Store(settings.database), settings.home / "logs"

        self._provider = stack.enter_context(Provider())
        self._provider.rewrite, self._provider.intercept = _with_names, self._intercept
        self._provider.witness = self._witness
        self._machine = stack.enter_context(closing(Machine(folder)))
        (folder / "book.txt").write_text(_BOOK, encoding="utf-8")
        (folder / "knobs.yaml").write_text(_KNOBS)
        self._machine.environment |= {
            "WAVEBOOK_HOME": str(settings.home),
            "WAVEBOOK_DATABASE_URL": settings.database,
            # Where the command's own Redis has its socket.
            "TMPDIR": str(folder),
        }
        self._shared, self._redis_url = stack.enter_context(Stack(settings)), None
        if plan.shared:
            self._redis_url = self._shared.start_redis()
            self._machine.environment["WAVEBOOK_REDIS_URL"] = self._redis_url
            self._shared.start_worker(self._redis_url, 2 * CONCURRENCY)
        self._echo = stack.enter_context(damage.Echo(self._find_redis)) if plan.echo else None

        # Strikes come from the server's threads, and repairs from the caller's.
        self._lock = threading.RLock()
        self._waiting, self._mend_at, self._restarts = list(plan.strikes), None, []
        self._budget = round(plan.cap * clean.bill, 6) if plan.cap else _AMPLE_USD
        # Whether the running command has met a fault that may end it.
        self._excused = False

    def run(self):
        self._start_command()
        deadline = time.monotonic() + 2 * PATIENCE
        while not self._step():
            if time.monotonic() > deadline:
                self._outcome.problems.append("it hangs")
                break
            time.sleep(0.01)
        with self._lock:
            if self._mend_at:
                self._mend()
            self._judge()
        return self._outcome

    def _step(self):
        """True once the command has ended for good."""
        with self._lock:
            if self._mend_at:
                if time.monotonic() < self._mend_at:
                    return False
                self._mend()
            self._shared.revive()
            # Looked at first, or a command that ends just now would miss its last strike.
            ended = self._command.poll() is not None
            self._strike_between_calls()
            if self._mend_at or not ended:
                return False
            result = self._machine.wait(self._command)
            if self._provider.tally() > self._budget:
                self._outcome.problems.append(f"the bill is over the cap of ${self._budget}")
            if result.status == 0:
                if self._run().spent < round(self._provider.tally() * DOLLAR):
                    self._outcome.problems.append("the ledger is under the server's bill")
                return True
            if result.status == 4 and result.json["state"] == "capped" and self._plan.cap:
                self._outcome.harm["cap"] += 1
                self._budget = _AMPLE_USD
            elif not self._excused or "Traceback" in result.err:
                self._outcome.problems.append(f"status {result.status}: {result.err[-3000:]}")
                return True
            self._start_command()
            return False

    def _start_command(self):
        options = ["--to", "ru", "--from", "zh", "--config", "knobs.yaml", "-o", "disk/out.txt"]
        limits = ["--budget", f"{self._budget:f}", "--concurrency", CONCURRENCY]
        self._excused = False
        self._command = self._machine.start(
            "translate", "book.txt", *self._provider.options, *options, *limits, "--yes", "--json"
        )

    def _find_redis(self):
        sockets = sorted(self._folder.glob("*/valkey.sock"), key=_age)
        return self._redis_url or next((f"unix://{socket}" for socket in sockets), None)

    def _run(self):
        with self._store.reading() as session:
            return session.exec(select(Run)).one()

    def _intercept(self, seen):
        self._witness(seen, "asked")
        attempt = self._provider.bodies().count(seen.body)
        random = Random(f"{self._plan.seed} {attempt} {seen.body}")
        if self._plan.flaky and random.random() < 0.2:
            self._outcome.harm["flaky"] += 1
            return random.choice(_FAILURES)
        return None

    def _witness(self, seen, moment):
        with self._lock:
            asked = {each.body for each in self._provider.seen if each.kind == seen.kind}
            for strike in self._waiting[:]:
                if (strike.point, strike.moment) == (seen.kind, moment):
                    whole = list(self._clean.requests.values()).count(seen.kind)
                    if len(asked) > strike.share * whole:
                        self._strike(strike)

    def _strike_between_calls(self):
        """These steps are short, so a strike lands in one or just after it."""
        asked = {seen.kind for seen in self._provider.seen}
        for strike in [each for each in self._waiting if _FOLLOWS.get(each.point) in asked]:
            with self._store.reading() as session:
                run = session.exec(select(Run)).one()
                voting = run.stage != "draft" or stages.step_due(session, run)
            if voting if strike.point == "vote" else run.state in FINISHED:
                self._strike(strike)
                return

    def _strike(self, strike):
        self._waiting.remove(strike)
        fault, parent = strike.fault, os.getpid() if self._plan.shared else self._command.pid
        self._outcome.harm[fault] += 1
        self._excused |= fault not in ("worker", "redis")
        if fault in OUTAGES:
            self._outage, self._mend_at = fault, time.monotonic() + strike.seconds
            self._postgres.stop() if self._postgres else damage.fill(self._disk / "ballast")
            return
        victims = [self._command.pid] if fault in ("command", "all") else []
        if fault in ("worker", "all"):
            victims += damage.workers(parent)
        if fault in ("redis", "all"):
            victims += damage.children(parent, "valkey.sock")
        damage.kill(victims)
        self._restarts.append((fault, time.time()))

    def _mend(self):
        self._postgres.start() if self._postgres else (self._disk / "ballast").unlink()
        self._mend_at = None
        self._restarts.append((self._outage, time.time()))

    def _judge(self):
        outcome, seen, output = self._outcome, self._provider.seen, self._disk / "out.txt"
        outcome.book = output.read_bytes() if output.exists() else b""
        outcome.requests = {each.body: each.kind for each in seen}
        outcome.bill = self._provider.tally()
        outcome.harm["echo"] = len(self._echo.copied) if self._echo else 0

        with self._store.reading() as session:
            calls = session.exec(select(Call)).all()
        for fault, moment in self._restarts:
            # A request that was already on its way is no sign of recovery.
            begun = {call.request_digest for call in calls if call.started_at > moment}
            first = min((call.started_at for call in calls if call.started_at > moment), default=0)
            later = [each.at for each in seen if each.at > first and _digest(each) in begun]
            outcome.delays += [(fault, at - moment) for at in later[:1]]

        answers = [call for call in calls if call.state == CallState.ANSWERED]
        recorded = {call.request_digest: call.ended_at for call in answers}
        whole = Counter(each.body for each in seen if not each.refused)
        kills = sum(outcome.harm[fault] for fault in ("worker", "command", "all"))
        # A command that an outage ends takes its worker with it.
        kills += len(self._machine.started) > 1 and any(map(self._plan.has, OUTAGES))
        clean, repeats = self._clean or outcome, whole.total() - len(whole)
        checks = {
            "the book differs": outcome.book != clean.book,
            "the requests differ": outcome.requests != clean.requests,
            "an answer was recorded twice": len(recorded) < len(answers),
            "a recorded answer was requested again": any(
                each.at > recorded.get(_digest(each), 0) for each in seen
            ),
            "more was lost than the calls in flight": repeats > kills * CONCURRENCY,
            "files were left beside the book": len(list(self._disk.iterdir())) > 2,
            "a pass had no work": set(PASSES) - set(outcome.requests.values()),
            "a strike never came": self._waiting,
            "no message was doubled": self._echo and not self._echo.copied,
        }
        outcome.problems += [problem for problem, found in checks.items() if found]
        if outcome.problems:
            log = (self._logs / "worker.log").read_text(errors="replace")
            outcome.problems.append(f"the worker's log ends: {log[-3000:]}")


def _digest(seen):
    return hashlib.sha256(seen.body).hexdigest()


def _age(path):
    try:
        return -path.stat().st_mtime
    except OSError:
        return 0
