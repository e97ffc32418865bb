"""The Celery app. Messages carry ids and short labels, never book text or keys."""

from contextlib import suppress

from celery import Celery
from kombu.exceptions import OperationalError
from redis import Redis

from config.errors import InputError
from config.settings import Settings

QUEUE = "wavebook"
# Present in Redis while any worker is.
WORKER_KEY = "wavebook:worker"
# With Redis, 0 goes first.
PRIORITIES = list(range(10))
_BACKEND = "workers.chord_counter:ChordCounter"
_DAY = 24 * 3600


def connect(redis_url: str) -> Redis:
    try:
        return Redis.from_url(
            redis_url.replace("redis+socket://", "unix://", 1),
            decode_responses=True,
            socket_timeout=10,
            socket_connect_timeout=5,
            max_connections=10_000,
        )
    except ValueError:
        raise InputError("WAVEBOOK_REDIS_URL is not a redis://, rediss:// or unix:// URL") from None


def queued(redis: Redis) -> bool:
    return bool(redis.exists(QUEUE, *(f"{QUEUE}:{priority}" for priority in PRIORITIES)))


def use_redis(redis_url: str) -> None:
    """Must come before the app's first message."""
    url = redis_url.replace("unix://", "redis+socket://", 1)
    app.conf.update(broker_url=url, result_backend=url)


def dispatch(run_id: str) -> None:
    """Has a worker set a run going. If the message is lost, the reconciler publishes the jobs."""
    # A pooled connection would still lead to the first Redis that this process used.
    with suppress(OperationalError), app.connection_for_write() as connection:
        label = f"W0 · run {run_id}"
        app.send_task(
            "wavebook.dispatch", [run_id], shadow=label, ignore_result=True, connection=connection
        )


app = Celery("wavebook")
app.loader.override_backends = dict.fromkeys(("redis", "rediss"), _BACKEND)
app.conf.update(
    task_default_queue=QUEUE,
    worker_pool="threads",
    worker_concurrency=64,
    # With late acknowledgement a worker holds no more messages than it has free threads, so
    # priorities take effect at once. Recovery does not depend on it: that is the reconciler's job.
    worker_prefetch_multiplier=1,
    task_acks_late=True,
    broker_transport_options={
        "priority_steps": PRIORITIES,
        "sep": ":",
        "max_connections": 10_000,
        # So Redis need not keep a copy of each message that a worker has taken.
        "ack_emulation": False,
    },
    broker_pool_limit=100,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # Or every thread would have connections of its own.
    result_backend_thread_safe=True,
    redis_max_connections=10_000,
    task_ignore_result=True,
    result_backend_always_retry=True,
    result_backend_max_retries=5,
    # No chord outlasts a long wait: its jobs are put back, and come again in a new one.
    result_chord_expires=_DAY,
    worker_send_task_events=True,
)
# With nothing configured and no `wavebook serve`, the failure names what is missing.
use_redis(Settings().shared_redis() or "unix:///start-wavebook-serve-first")
