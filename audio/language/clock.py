"""A time of day once it has been read, whatever its language."""

import re
from typing import NamedTuple

from .scanner import Found, Scanner
from .value import ValueType

_MINUTES_A_DAY = 24 * 60
_CLOCK = re.compile(r"(?<!\d[:.])(\d\d?)(?P<by>[:.h])([0-5]\d)(?::(?P<seconds>[0-5]\d)(?:\.0+)?)?(?![:.]?\d)")
_RUN_TOGETHER = re.compile(r"(\d\d?)([0-5]\d)")


class Clock(NamedTuple):
    hour: int
    minute: int
    """Negative for "a quarter to"."""
    end: int
    is_sure: bool
    """Whether it is a time even with no am or pm after it."""
    is_24_hour: bool = False
    seconds: int = 0


def clock_in_figures(scanner: Scanner, at: int) -> Clock | None:
    """`18:45`, `6.45`, `18h45` or `0645`."""
    word = scanner.word(at)
    if word[:1].isdecimal():
        if match := scanner.match(_CLOCK, at):
            end, seconds = scanner.index_at(match.end()), int(match["seconds"] or 0)
            is_24_hour = match[1].startswith("0") or bool(match["seconds"]) or match["by"] == "h"
            return Clock(int(match[1]), int(match[3]), end, match["by"] == ":", is_24_hour, seconds)
        if match := _RUN_TOGETHER.fullmatch(word):
            return Clock(int(match[1]), int(match[2]), at + 1, False, word.startswith("0"))
    return None


def found_time(scanner: Scanner, clock: Clock, at: int, end: int, settled_hour: int | None) -> Found:
    """`settled_hour` is the hour of the day, where a word such as "pm" gives it."""
    hour = clock.hour if settled_hour is None else settled_hour
    is_open = settled_hour is None and not clock.is_24_hour and 1 <= hour <= 12
    other = _canonical(hour + 12, clock) if is_open else None
    return scanner.found(ValueType.TIME, _canonical(hour, clock), at, end, other=other)


def _canonical(hour: int, clock: Clock) -> str:
    hours, minutes = divmod((hour * 60 + clock.minute) % _MINUTES_A_DAY, 60)
    return f"{hours:02}:{minutes:02}" + (f":{clock.seconds:02}" if clock.seconds else "")
