"""Several books on the same workers, and what they leave in Redis."""

import threading

from config.settings import Settings
from orchestrator.embedded.stack import Stack
from orchestrator.planning.consent import settle_terms
from orchestrator.planning.options import Options
from orchestrator.scheduling import control, starting
from tests.support.books import chinese_book
from tests.support.commands import PATIENCE, until
from tests.support.provider import PRICE_OPTION
from workers.app import WORKER_KEY, connect
from workers.store.db import open_store
from workers.store.tables import Run


def test_a_short_book_overtakes_a_long_one_and_neither_leaves_anything_in_redis(
    provider, knobs, tmp_path
):
    store = open_store()

    def submit(name, chapters):
        path = tmp_path / f"{name}.txt"
        path.write_text(chinese_book(name, chapters, 6), encoding="utf-8")
        given = {"path": path, "to": "ru", "from": "zh", "config": knobs, "concurrency": 1}
        given |= {"model": f"custom:{name}", "base_url": provider.url, "price": PRICE_OPTION}
        return starting.start(
            store,
            Options.parse(given | {"budget": 5}),
            lambda plan: settle_terms(plan, lambda question: False, True),
            lambda session, run: control.attend(session, run, watched=False),
        ).id

    def state(run_id):
        with store.reading() as session:
            return session.get_one(Run, run_id).state

    # The long book's first call lasts until the short book is done, so its jobs wait in every
    # thread that they are allowed.
    released = threading.Event()
    provider.intercept = lambda seen: b'"long"' in seen.body and not released.wait(2 * PATIENCE)
    with Stack(Settings()) as stack, connect(url := stack.start_redis()) as redis:
        stack.start_worker(url, threads=8)
        long = submit("long", 8)
        until(lambda: provider.seen)
        short = submit("short", 1)
        until(lambda: state(short) == "done")
        assert sum(b'"long"' in body for body in provider.bodies()) == 1
        with store.writing() as session:
            control.pause(session, session.get_one(Run, long))
        released.set()

        def keys():
            return {key for key in redis.scan_iter() if not key.startswith("_kombu.binding")}

        until(lambda: keys() == {WORKER_KEY})
