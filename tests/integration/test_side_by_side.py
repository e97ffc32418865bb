"""On PostgreSQL, unrelated books write at the same time, and what they share stays exact."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import text

from config.knobs.calls import Calls
from config.models import Model
from config.money import Price
from prompts.prompt import Prompt
from tests.support.commands import PATIENCE, until
from tests.support.postgres import postgres
from workers.calls.admission import SENT, Admission
from workers.calls.requesters import DirectBudget, DirectRequest
from workers.calls.resources import CallResources
from workers.llm.dialect import Body
from workers.store import ledger
from workers.store.db import Store
from workers.store.leases import Limits

MODEL = Model(provider="custom", name="m", price=Price(input=10**9, cached=10**9, output=10**9))


@pytest.fixture(scope="module")
def address():
    with postgres() as url:
        yield url


def waits(store, first, second):
    """Whether the second write has to wait for the first."""
    entered = threading.Event()

    def write():
        with second():
            entered.set()

    def blocked():
        with store.reading() as session:
            return session.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))

    with ThreadPoolExecutor(1) as pool:
        with first():
            later = pool.submit(write)
            until(lambda: entered.is_set() or blocked())
            waited = not entered.is_set()
        later.result(PATIENCE)
    return waited


def test_a_write_waits_only_for_one_that_names_the_same_or_takes_the_whole_store(address):
    one, other = Store(address), Store(address)

    def to(store, *names):
        return lambda: store.writing_to(*names)

    assert not waits(one, to(one, "a"), to(one, "b"))
    assert not waits(one, to(one, "a"), to(other, "b"))
    assert not waits(one, to(one, "a"), to(other))
    assert waits(one, to(one, "a"), to(other, "a"))
    assert waits(one, to(one, "a", "day"), to(other, "b", "day"))
    assert waits(one, to(one), other.writing)
    assert waits(one, one.writing, to(other, "a"))


def reserved_at_once(address, redis, monkeypatch, bodies, daily_budget):
    """How many of the calls SQL lets through, when Redis has let them all and each is a book's."""
    standing, together = ledger.standing, threading.Barrier(len(bodies))

    def in_step(*args):
        """Any that can look at the ledger side by side do so before one of them writes."""
        found = standing(*args)
        with suppress(threading.BrokenBarrierError):
            together.wait(0.5)
        return found

    def reserve(number, body):
        resources = CallResources(Store(address), redis, start_bundled=None)
        limits = Limits(None, daily_budget, 10**12, 1, resumed_at=0)
        request = DirectRequest(DirectBudget(f"{body.digest} {number}", limits), 0)
        admission = Admission(resources, request, Calls(), body, "step")
        with resources.store.reading() as session:
            admission.read(session, ())
        return admission._open(SENT) is not None

    monkeypatch.setattr(ledger, "standing", in_step)
    with ThreadPoolExecutor(len(bodies)) as pool:
        return sum(pool.map(reserve, range(len(bodies)), bodies))


def test_books_share_the_days_cap_exactly_and_never_send_one_request_twice(
    address, redis, monkeypatch
):
    *bodies, same = (Body.build(MODEL, Prompt("", f"text {n}", output_limit=9)) for n in range(6))
    cap = 3 * same.worst_case(MODEL.price)
    with monkeypatch.context() as patch:
        assert reserved_at_once(address, redis, patch, bodies, cap) == 3
    assert reserved_at_once(address, redis, monkeypatch, [same] * 4, None) == 1
