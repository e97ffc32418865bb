from sqlmodel import select

from orchestrator.reconcile import Reconciler
from workers.runtime import Runtime
from workers.store.db import Store, now
from workers.store.tables import Call, CallState, Request, Spending


def test_a_lapsed_lease_is_lost_only_once_its_holder_could_have_renewed_it(redis, tmp_path):
    """As after a long write: two leases have lapsed, and the holder of one is alive."""
    store = Store(f"sqlite:///{tmp_path}/store.db")
    with store.writing() as session:
        session.add(Request(digest="d", body=b""))
        session.flush()
        key = {"provider": "p", "model": "m", "request_digest": "d", "sample": 0, "price": {}}
        state = {"state": CallState.SENT, "account": "today", "started_at": 0, "lease_until": 1}
        session.add_all(
            Call(id=name, purse="a purse", reserved=70, **key, **state)
            for name in ("alive", "dead")
        )
    redis.hset("wavebook:holds", mapping={"alive": "|today|70", "dead": "|today|70"})
    runtime = Runtime(store, redis, start_bundled=None)
    reconciler = Reconciler(runtime, only_run=None)

    reconciler.reconcile()
    with store.writing() as session:
        session.get_one(Call, "alive").lease_until = now(session) + 3600
    for _ in range(5):
        reconciler.reconcile()

    with store.reading() as session:
        assert dict(session.exec(select(Call.id, Call.state)).all()) == {
            "alive": "sent",
            "dead": "lost",
        }
        assert session.get_one(Spending, "today").spent == 70
    assert runtime.budget.holds() == {"alive"}
