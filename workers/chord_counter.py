"""Celery's result backend, which here only counts the jobs of chords. Results are in SQL."""

from typing import Any

from celery.backends.redis import RedisBackend


class ChordCounter(RedisBackend):
    """Nobody waits for a task's result, so it does not subscribe to each one that it sends."""

    def on_task_call(self, producer: Any, task_id: str) -> Any:
        return None

    def add_pending_result(
        self, result: Any, weak: bool = False, start_drainer: bool = True
    ) -> Any:
        return result

    def remove_pending_result(self, result: Any) -> Any:
        return result
