"""Under a simulated clock: pieces arrive evenly, and wait in the socket until they are read."""

import pytest

from workers.llm import bursts


def read(monkeypatch, pieces, gap):
    """How often the reader was woken, and how long after the last piece it ended."""
    clock = wakings = 0

    def sleep(seconds):
        nonlocal clock, wakings
        clock, wakings = clock + seconds, wakings + 1

    def socket():
        for number in range(1, pieces + 1):
            if clock < number * gap:
                sleep(number * gap - clock)
            yield number

    monkeypatch.setattr(bursts, "monotonic", lambda: clock)
    monkeypatch.setattr(bursts, "sleep", sleep)
    assert list(bursts.in_bursts(socket())) == list(range(1, pieces + 1))
    return wakings, clock - pieces * gap


def test_a_draft_at_50_tokens_a_second_is_read_in_bursts_and_hardly_later(monkeypatch):
    wakings, delay = read(monkeypatch, 3000, 0.02)
    assert wakings < 1000
    assert delay <= 0.5


@pytest.mark.parametrize(("pieces", "gap"), [(8, 0.25), (3000, 0)])
def test_a_short_stream_and_one_that_is_all_there_are_not_delayed(monkeypatch, pieces, gap):
    assert read(monkeypatch, pieces, gap)[1] == 0
