import pytest
from sqlmodel import select

from orchestrator.scheduling.reconciler import Reconciler
from tests.support.commands import until
from workers.calls.lease_upkeep import AbandonedJobs
from workers.runtime import Runtime
from workers.store.db import Store, now
from workers.store.tables import Call, CallState, Spending


@pytest.fixture
def store(tmp_path):
    """As after a long write: two leases have lapsed, and the holder of one is alive."""
    store = Store(f"sqlite:///{tmp_path}/store.db")
    with store.writing() as session:
        key = {"provider": "p", "model": "m", "request_digest": "d", "sample": 0, "price": {}}
        state = {"state": CallState.SENT, "account": "today", "started_at": 0, "lease_until": 1}
        session.add_all(
            Call(id=name, purse="a purse", reserved=70, **key, **state)
            for name in ("alive", "dead")
        )
    return store


def renew(store):
    with store.writing() as session:
        session.get_one(Call, "alive").lease_until = now(session) + 3600


def states_and_spending(store):
    with store.reading() as session:
        states = dict(session.exec(select(Call.id, Call.state)).all())
        return states, session.get_one(Spending, "today").spent


def test_a_lapsed_lease_is_lost_only_once_its_holder_could_have_renewed_it(redis, store):
    redis.hset("wavebook:holds", mapping=dict.fromkeys(["alive", "dead"], "70 0 lane today|purse"))
    runtime = Runtime(store, redis, start_bundled=None)
    reconciler = Reconciler(runtime, only_run=None)

    reconciler.reconcile()
    renew(store)
    for _ in range(5):
        reconciler.reconcile()

    assert states_and_spending(store) == ({"alive": "sent", "dead": "lost"}, 70)
    assert runtime.gate.holds() == {"alive"}


def test_a_resuming_command_gives_the_same_grace_however_often_it_looks(store):
    abandoned = AbandonedJobs(store, last_lease=1)

    assert not any(abandoned.free() for _ in range(10))
    renew(store)
    until(abandoned.free)

    assert states_and_spending(store) == ({"alive": "sent", "dead": "lost"}, 70)
    assert not abandoned.free()
