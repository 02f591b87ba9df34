"""Reading times of day: `18:45`, `6.45 p.m.`, "six forty five in the evening", "a quarter to seven"."""

import re

from ..clock import Clock, clock_in_figures, found_time
from ..scanner import Found, Scanner

_NAMED = {"noon": 12, "midday": 12, "midnight": 0}
_FRACTIONS = {"quarter": 15, "half": 30}
_DIRECTIONS = {"past": 1, "after": 1, "to": -1, "till": -1, "before": -1}
_PERIOD = re.compile(
    r"(?P<letter>[ap])(?:\.? ?|, )m\b|(?:in the|this) (?P<part>morning|afternoon|evening)\b|(?:at |to)night\b",
    re.IGNORECASE,
)


def read_time(scanner: Scanner, at: int) -> Found | None:
    if not (clock := _relative(scanner, at) or _clock(scanner, at)):
        return None
    hour, end = clock.hour, clock.end
    period = scanner.match(_PERIOD, end) if scanner.gap(end) in ("", ",", "-") else None
    if period:
        if (hour := _hour_in(period, hour)) is None:
            return None
        end = scanner.index_at(period.end())
    elif not (clock.is_sure or scanner.is_whole) or hour > 23:
        return None
    return found_time(scanner, clock, at, end, hour if period else None)


def _hour_in(period: re.Match[str], hour: int) -> int | None:
    name = (period["letter"] or period["part"] or "night").lower()
    is_early = name in ("a", "morning") or (name == "night" and hour % 12 < 5)
    if hour > 12:
        return hour if hour < 24 and not is_early else None
    return hour % 12 + (0 if is_early else 12)


def _clock(scanner: Scanner, at: int) -> Clock | None:
    word = scanner.word(at)
    if word in _NAMED:
        return Clock(_NAMED[word], 0, at + 1, True, True)
    if clock := clock_in_figures(scanner, at):
        return clock
    if not (found := scanner.small_number(at)):
        return None
    hour, end = found
    after = scanner.next(end)
    if hour == 12 and after in _NAMED:
        return Clock(_NAMED[after], 0, end + 1, True, True)
    if after == "oclock" or (after == "o" and scanner.word(end + 1) == "clock"):
        return Clock(hour, 0, end + 1 + (after == "o"), True)
    has_oh = after in ("oh", "o", "zero")
    minute = scanner.small_number(end + has_oh) if after else None
    if minute and minute[0] < 60 and (has_oh == (minute[0] < 10) or re.fullmatch(r"0\d", after)):
        is_after_at = scanner.word(at - 1) == "at" and not word.isdecimal() and not scanner.small_number(minute[1])
        return Clock(hour, minute[0], minute[1], is_after_at and not scanner.next(minute[1]))
    return Clock(hour, 0, end, False)


def _relative(scanner: Scanner, at: int) -> Clock | None:
    start = at + (scanner.word(at) == "a")
    fraction = _FRACTIONS.get(scanner.word(start))
    if not (offset := (fraction, start + 1) if fraction else scanner.small_number(at)):
        return None
    minutes, end = offset
    is_counted = scanner.next(end) == "minutes"
    link = scanner.next(end + is_counted)
    name = end + is_counted + 1
    named = _NAMED.get(scanner.word(name))
    hour = scanner.small_number(name) if named is None else (named, name + 1)
    if link not in _DIRECTIONS or not hour or hour[0] > 12 or not 0 < minutes <= 30 or scanner.gap(hour[1]) == ":":
        return None
    is_sure = bool(fraction) or link == "past"
    # "From 5 to 6 pm" is a range.
    is_minutes = is_counted or minutes in (20, 25) or (scanner.is_whole and scanner.word(at) in ("five", "ten"))
    if not (is_sure or is_minutes):
        return None
    end = hour[1] + (scanner.next(hour[1]) == "oclock")
    return Clock(hour[0], minutes * _DIRECTIONS[link], end, is_sure, named is not None)
