"""How calls are made."""

from pydantic import Field

from config.knobs.section import Section

# Of a run's calls, and of a worker's threads.
MOST_CONCURRENCY = 1024


class Calls(Section):
    """How calls are made. Nothing here changes a request, so a change resumes the run."""

    attempts: int = Field(default=3, ge=1, le=10)
    retry_seconds: float = Field(default=1.0, ge=0, le=60)
    # By default it comes from the provider's profile.
    deadline_seconds: float | None = Field(default=None, gt=0)
    # For each key and model, across all workers. Without them, only a 429 slows the calls.
    requests_per_minute: int | None = Field(default=None, ge=1)
    tokens_per_minute: int | None = Field(default=None, ge=1)
