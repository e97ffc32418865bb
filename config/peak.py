"""The hours in which a provider charges its full price."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from pydantic import BaseModel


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
        day = datetime.fromtimestamp(start, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        while (midnight := day.timestamp()) <= finish:
            if day.weekday() in self.weekdays:
                yield from ((midnight + a * 3600, midnight + b * 3600) for a, b in self.hours)
            day += timedelta(days=1)
