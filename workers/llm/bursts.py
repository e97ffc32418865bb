"""Reads a long stream in bursts.

Providers send a token at a time, and waking a thread for one costs more than decoding it. So a
reader that has caught up sleeps while the next ones gather in the socket.
"""

from collections.abc import Iterable, Iterator
from time import monotonic, sleep

# A sleep delays the end of the stream by this share of its length at most.
_SHARE, _LONGEST_SECONDS = 0.01, 0.5
# A piece that was already there comes far sooner. One slow piece may only have waited for the
# interpreter, so it takes two in a row.
_WAIT_SECONDS, _WAITS = 0.002, 2
# A stream of a few large pieces has nothing to gain.
_FEW_PIECES = 32


def in_bursts(pieces: Iterable[bytes]) -> Iterator[bytes]:
    began = asked = monotonic()
    waits = 0
    for number, piece in enumerate(pieces):
        came = monotonic()
        yield piece
        waits = waits + 1 if came - asked > _WAIT_SECONDS else 0
        if waits >= _WAITS and number >= _FEW_PIECES:
            sleep(min((came - began) * _SHARE, _LONGEST_SECONDS))
            waits = 0
        asked = monotonic()
