from contextlib import ExitStack

from workers.calls.waiting_calls import Waiter, WaitingCalls


def test_the_call_that_has_waited_longest_is_first_and_wakes_the_next_as_it_leaves():
    waiting, (late, early, middle) = WaitingCalls(), (Waiter("run", since) for since in (3, 1, 2))
    with waiting.join("line", late), waiting.join("line", middle):
        with waiting.join("line", early):
            assert [waiting.is_first("line", each) for each in (early, middle)] == [True, False]
        assert (middle.woken.is_set(), late.woken.is_set()) == (True, False)
        assert waiting.is_first("line", middle)


def test_a_free_slot_wakes_the_runs_own_lines_and_the_longest_waiting_of_the_others():
    waiting = WaitingCalls()
    waiters = {
        "drafts": Waiter("run", 5),
        "edits": Waiter("run", 6),
        "newer": Waiter("another", 2),
        "older": Waiter("a third", 1),
    }
    with ExitStack() as lines:
        for line, waiter in waiters.items():
            lines.enter_context(waiting.join(line, waiter))
        waiting.wake("run")
        woken = {line for line, waiter in waiters.items() if waiter.woken.is_set()}
    assert woken == {"drafts", "edits", "older"}
