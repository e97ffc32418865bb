"""Runs one job of any pass: claim, ask, judge, record.

Everything here can be run again after a crash. Accepted segments are skipped, and a request that
was already answered gets its reply from the ledger, so the job retraces its steps for free.
"""

import logging
from contextlib import suppress

from redis import RedisError
from sqlalchemy.exc import InterfaceError, OperationalError

from workers.conversation import Conversation
from workers.runtime import Runtime
from workers.store import jobs
from workers.store.runs import Interrupted, stop_run
from workers.store.tables import JobState, RunState

log = logging.getLogger(__name__)


def execute(runtime: Runtime, job_id: int) -> str:
    """Returns a line for Flower. Failures become states: a raise would strand the chord."""
    try:
        with runtime.store.writing() as session:
            job = jobs.claim(session, job_id)
    except (OperationalError, InterfaceError):
        log.exception("job %s was not claimed", job_id)
        return "put off"
    if job is None:
        return "nothing to do"
    with runtime.leases.hold(job) as lease:
        crash = None
        try:
            return Conversation(runtime, lease).run()
        except (Interrupted, RedisError, OperationalError, InterfaceError) as error:
            log.info("%s is put off: %s", job.label, error)
        except Exception as error:
            log.exception("%s crashed", job.label)
            crash = f"unexpected error in {job.label}: {error!r}"[:400]
        # If even this fails, the lease runs out.
        with (
            suppress(Interrupted, OperationalError, InterfaceError),
            runtime.store.writing() as session,
        ):
            jobs.let_go(jobs.held(session, job), JobState.PENDING)
            if crash:
                stop_run(session, job.run_id, RunState.HALTED, crash)
        return "put off"
