"""The hours in which a provider charges its full price."""

from collections.abc import Iterator

from pydantic import BaseModel

_HOUR, _DAY = 3600, 24 * 3600
# The weekday on which Unix time begins.
_THURSDAY = 3


class Peak(BaseModel, frozen=True, extra="forbid"):
    # Monday is 0. Days and hours are in UTC.
    weekdays: tuple[int, ...]
    hours: tuple[tuple[int, int], ...]
    # The price at other times.
    off_peak_percent: int

    def end(self, start: float, finish: float) -> float | None:
        """The end of the first peak that a span of time touches, if it touches one."""
        windows = self._windows(start, finish)
        return next((end for begin, end in windows if begin <= finish and start < end), None)

    def _windows(self, start: float, finish: float) -> Iterator[tuple[float, float]]:
        for day in range(int(start // _DAY), int(finish // _DAY) + 1):
            if (day + _THURSDAY) % 7 in self.weekdays:
                yield from ((day * _DAY + a * _HOUR, day * _DAY + b * _HOUR) for a, b in self.hours)
