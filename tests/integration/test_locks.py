from concurrent.futures import ThreadPoolExecutor

from workers.locks import Locks

KEY = "wavebook:turn:run"


def test_a_lock_has_one_holder_and_is_renewed_from_another_thread(redis):
    first, second = Locks(redis), Locks(redis)
    with first.take("run") as mine, second.take("run") as theirs:
        assert (mine, theirs) == (True, False)
        redis.pexpire(KEY, 2000)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(first.renew).result()
        assert 2000 < redis.pttl(KEY) <= 4000
    with second.take("run") as theirs:
        assert theirs


def test_a_lock_that_has_passed_to_another_is_neither_renewed_nor_released(redis):
    locks = Locks(redis)
    with locks.take("run"):
        redis.set(KEY, "another's", ex=100)
        locks.renew()
    assert (redis.get(KEY), redis.ttl(KEY) > 4) == ("another's", True)
    redis.delete(KEY)
