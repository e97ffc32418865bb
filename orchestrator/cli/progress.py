"""A bar for each wave, with the money spent and the time left, on standard error."""

import time
from collections.abc import Sequence
from typing import Self

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from config.durations import duration
from config.money import show
from orchestrator.books.run_status import PassProgress
from waves.passes.order import DRAFTING
from workers.store.tables import Run, RunState

# Where there is no terminal to redraw, a line is printed this often.
_LINE_SECONDS, _REDRAW_SECONDS = 10, 0.4
# A draft writes the whole chunk out, and an edit a few lines.
_DRAFT_WEIGHT = 4


class ProgressView:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False)
        self._live = Live(console=self._console, auto_refresh=False, redirect_stdout=False)
        self._shown: float | None = None
        self._line = ""
        # When watching began, and how much work was left then.
        self._first: tuple[float, int] | None = None

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def say(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)

    def due(self, run: Run) -> bool:
        """Counting the jobs of a long book is work, so it is done only to be shown."""
        pause = _REDRAW_SECONDS if self._console.is_terminal else _LINE_SECONDS
        fresh = self._shown is not None and time.monotonic() < self._shown + pause
        return run.state != RunState.RUNNING or not fresh

    def update(self, run: Run, passes: Sequence[PassProgress], waiting: str | None) -> None:
        money = f"spent {show(run.spent)}" + (f" of {show(run.budget)}" if run.budget else "")
        footer = money
        if waiting:
            # The wait says nothing about how fast the work goes.
            footer, self._first = f"{money} · {waiting}", None
        elif run.state == RunState.RUNNING and (left := self._seconds_left(passes)) is not None:
            footer = f"{money} · about {duration(left)} left"
        passes = [each for each in passes if each.total or each.name == DRAFTING]
        if self._console.is_terminal:
            self._live.update(Group(_bars(passes), Text(footer)), refresh=True)
        elif self._shown is not None or run.state != RunState.RUNNING:
            counts = (f"{each.wave} {each.name} {each.ended}/{each.total}" for each in passes)
            if (line := " · ".join([*counts, footer])) != self._line:
                self.say(line)
                self._line = line
        self._shown = time.monotonic()

    def _seconds_left(self, passes: Sequence[PassProgress]) -> float | None:
        left = sum(
            (each.total - each.ended) * (_DRAFT_WEIGHT if each.name == DRAFTING else 1)
            for each in passes
        )
        self._first = self._first or (time.monotonic(), left)
        since, left_then = self._first
        return (time.monotonic() - since) * left / (left_then - left) if left < left_then else None


def _bars(passes: Sequence[PassProgress]) -> Table:
    table = Table.grid(padding=(0, 2))
    for each in passes:
        bar = ProgressBar(each.total or 1, each.ended if each.total else 1, 40)
        table.add_row(f"{each.wave} {each.name}", bar, f"{each.ended}/{each.total}")
    return table
