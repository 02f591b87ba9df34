"""Faults found against calls spent."""

import math
from dataclasses import dataclass

from ..records.search import SearchRecord

MOST_TICK_STEPS = 5


@dataclass(frozen=True)
class Series:
    name: str
    label: str
    found_at: list[int]
    """The calls spent at each find, in order."""


@dataclass(frozen=True)
class Discovery:
    series: dict[str, Series]
    calls: int
    call_ticks: list[int]
    fault_ticks: list[int]
    """The last is the top of the plot."""


def discovery_of(search: SearchRecord) -> Discovery:
    standing = [fault for fault in search.faults if fault.repeats is not False]
    serious = [fault for fault in standing if not fault.is_safe]
    series = [
        Series("all", "Faults", sorted(fault.found_at for fault in serious)),
        Series("mild", "On mild clips", sorted(fault.mild_at for fault in serious if fault.mild_at is not None)),
        Series("safe", "Safe failures", sorted(fault.found_at for fault in standing if fault.is_safe)),
        Series("refuted", "Did not repeat", sorted(one.found_at for one in search.faults if one.repeats is False)),
    ]
    calls = sum(search.spent.values())
    return Discovery(
        series={one.name: one for one in series},
        calls=calls,
        call_ticks=[tick for tick in _ticks(calls) if tick <= calls],
        fault_ticks=_ticks(max(len(one.found_at) for one in series)),
    )


def _ticks(highest: int) -> list[int]:
    """Round whole numbers, from 0 to `highest` or just past it."""
    highest = max(highest, 1)
    steps = (digit * 10**power for power in range(len(str(highest))) for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_TICK_STEPS >= highest)
    return [index * step for index in range(math.ceil(highest / step) + 1)]
