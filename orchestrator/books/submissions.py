"""What became of a task that was sent with `celery call`."""

import re
import time

from workers.store.db import Store
from workers.store.tables import Submission

_TASK_ID = re.compile(r"[0-9a-f-]{36}")
_SUBMISSION_SECONDS = 5


def await_submission(store: Store, reference: str) -> Submission | None:
    """`celery call` prints a task's id a moment before any worker has seen the task."""
    deadline = time.monotonic() + _SUBMISSION_SECONDS
    while _TASK_ID.fullmatch(reference):
        with store.reading() as session:
            submission = session.get(Submission, reference)
        if submission or time.monotonic() > deadline:
            return submission
        time.sleep(0.1)
    return None
