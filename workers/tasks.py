"""The task that runs a job, and the runtime that it finds in a worker process."""

from workers.app import app
from workers.jobs.execute import execute
from workers.runtime import Runtime

_runtime: list[Runtime] = []


def install(runtime: Runtime) -> None:
    """Called once, as the worker starts."""
    _runtime[:] = [runtime]


def runtime() -> Runtime:
    return _runtime[0]


@app.task(name="wavebook.job")
def job(job_id: int) -> str:
    return execute(runtime(), job_id, advance=app.tasks["wavebook.advance_chapter"].run)
