import threading

from tests.support.commands import PATIENCE, until
from workers.calls.waiting_calls import WaitingCalls


def test_the_call_that_has_waited_longest_is_woken_first():
    waiting, woken = WaitingCalls(), []

    def wait(since):
        waiting.wait(since, PATIENCE)
        woken.append(since)

    for since in (3, 1, 4, 2):
        threading.Thread(target=wait, args=[since], daemon=True).start()
    until(lambda: len(waiting) == 4)
    waiting.wake(1)
    assert (until(lambda: woken), len(waiting)) == ([1], 3)
    waiting.wake()
    until(lambda: len(woken) == 4)
