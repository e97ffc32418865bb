"""Runs one job of any pass: claim, ask, judge, record.

Everything here can be run again after a crash. Accepted segments are skipped, and a request that
was already answered gets its reply from the ledger, so the job retraces its steps for free.
"""

import logging
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError

from workers.calls.leases import Lease
from workers.jobs.attempt import work_on
from workers.runtime import Runtime
from workers.store import jobs
from workers.store.db import Session, StoreUnavailable
from workers.store.leases import run_view
from workers.store.runs import Interrupted, Postponed, stop_run
from workers.store.tables import JobState, RunState

log = logging.getLogger(__name__)

_PASSING = (Interrupted, RedisError, StoreUnavailable)


def execute(runtime: Runtime, job_id: int, advance: Callable[[str, int | None], object]) -> str:
    """Returns a line for Flower. Failures become states: a raise would strand the chord.

    The last of a chapter's jobs calls `advance` with the run's id and the chapter's position.
    """
    try:
        # A claim writes one row, on a condition.
        with runtime.store.writing_to(durable=False) as session:
            job = jobs.claim(session, job_id)
            if job is None:
                return "nothing to do"
            run = run_view(session, job)
    except StoreUnavailable as error:
        log.warning("job %s was not claimed: %s", job_id, error)
        return "put off"
    with runtime.leases.hold(Lease(job, run)) as lease:
        try:
            line = work_on(runtime, lease)
        except Exception as error:
            # If even this fails, the lease runs out.
            with (
                suppress(Interrupted, StoreUnavailable),
                runtime.store.writing_to(job.run_id) as session,
            ):
                _put_back(session, job, error)
            if isinstance(error, _PASSING):
                return f"put off: {error}" if isinstance(error, Postponed) else "put off"
            log.exception("%s crashed", job.label)
            return "crashed"
    try:
        if lease.was_last:
            advance(job.run_id, job.position)
    except Exception as error:
        log.warning("the step after %s is left to the reconciler: %r", job.label, error)
    return line


def _put_back(session: Session, job: jobs.Claim, error: Exception) -> None:
    wait = error if isinstance(error, Postponed) else None
    jobs.write(session, job, not_before=wait and wait.until, **jobs.released(JobState.PENDING))
    if wait and wait.until and wait.whole_pass:
        jobs.postpone_pass(session, job, wait.until)
    if not isinstance(error, _PASSING):
        reason = f"unexpected error in {job.label}: {error!r}"[:400]
        stop_run(session, job.run_id, RunState.HALTED, reason)
