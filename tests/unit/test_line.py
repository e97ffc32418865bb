import threading

from tests.support.commands import PATIENCE, until
from workers.calls.waiting_calls import Line


def test_the_call_that_has_waited_longest_is_woken_first():
    line, woken = Line(), []

    def wait(since):
        line.wait(since, PATIENCE)
        woken.append(since)

    for since in (3, 1, 4, 2):
        threading.Thread(target=wait, args=[since], daemon=True).start()
    until(lambda: len(line) == 4)
    line.wake(1)
    assert (until(lambda: woken), len(line)) == ([1], 3)
    line.wake()
    until(lambda: len(woken) == 4)
