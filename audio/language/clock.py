"""A time of day once it has been read, whatever its language."""

from typing import NamedTuple

from .scanner import Found, Scanner
from .value import ValueType

_MINUTES_A_DAY = 24 * 60


class Clock(NamedTuple):
    hour: int
    minute: int
    """Negative for "a quarter to"."""
    end: int
    is_sure: bool
    """Whether it is a time even with no am or pm after it."""
    is_24_hour: bool = False
    seconds: int = 0


def found_time(scanner: Scanner, clock: Clock, at: int, end: int, settled_hour: int | None) -> Found:
    """`settled_hour` is the hour of the day, where a word such as "pm" gives it."""
    hour = clock.hour if settled_hour is None else settled_hour
    is_open = settled_hour is None and not clock.is_24_hour and 1 <= hour <= 12
    other = _canonical(hour + 12, clock) if is_open else None
    return scanner.found(ValueType.TIME, _canonical(hour, clock), at, end, other=other)


def _canonical(hour: int, clock: Clock) -> str:
    hours, minutes = divmod((hour * 60 + clock.minute) % _MINUTES_A_DAY, 60)
    return f"{hours:02}:{minutes:02}" + (f":{clock.seconds:02}" if clock.seconds else "")
