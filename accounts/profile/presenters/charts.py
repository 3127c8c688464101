"""A figure over a run of matches. Places are percentages, so the chart fits any width."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil, floor
from typing import NamedTuple

_MOST_GAPS = 4
# More dots than this would run together on a phone.
_MOST_DOTS = 25


class Reading(NamedTuple):
    at: datetime
    value: int


class Point(NamedTuple):
    x: float
    y: float
    reading: Reading


class Tick(NamedTuple):
    y: float
    value: int


class Chart(NamedTuple):
    points: list[Point]
    ticks: list[Tick]

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def dots(self) -> list[Point]:
        return self.points if len(self.points) <= _MOST_DOTS else self.points[-1:]

    @property
    def first(self) -> Reading:
        return self.points[0].reading

    @property
    def last(self) -> Reading:
        return self.points[-1].reading

    @property
    def lowest(self) -> int:
        return min(point.reading.value for point in self.points)

    @property
    def highest(self) -> int:
        return max(point.reading.value for point in self.points)


def chart_of(readings: Sequence[Reading], *, steps: Sequence[int], top: int | None = None) -> Chart:
    """Readings, oldest first, are evenly spaced. The scale takes the first step that fits."""
    values = [reading.value for reading in readings]
    low, high = min(values), top or max(values)
    fitting = (step for step in steps if ceil(high / step) - floor(low / step) <= _MOST_GAPS)
    step = next(fitting, steps[-1])
    ceiling = top or step * ceil(high / step)
    gaps = max(ceil((ceiling - low) / step), 2)

    def y(value: int) -> float:
        return round(100 * (ceiling - value) / (gaps * step), 2)

    def x(place: int) -> float:
        return round(100 * place / (len(readings) - 1), 2) if len(readings) > 1 else 50

    marked = (ceiling - gap * step for gap in range(gaps + 1))
    return Chart(
        points=[Point(x(place), y(one.value), one) for place, one in enumerate(readings)],
        ticks=[Tick(y(value), value) for value in marked],
    )
