"""Reading dates: `1980-01-13`, `13/1/80`, `Jan 13`, "the thirteenth of January nineteen eighty"."""

import re
from dataclasses import replace
from datetime import date

from ..value import ValueType
from .number_words import MONTHS
from .scanner import Found, Scanner

_MONTHS = MONTHS | {name[:3]: number for name, number in MONTHS.items()} | {"sept": 9}
_ALSO_WORDS = ("may", "march", "mar")
_WEEKDAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAYS = {name[:size]: day for day, name in enumerate(_WEEKDAY_NAMES) for size in (3, 4, 9)} | {"thurs": 3}
_COUNTED = re.compile(r"[ap]m|%|percent|(?:minute|hour|day|week|month|year|dollar|euro|pound|cent|time)s?")
_ALONE = r"(?![-/.]?\d)"
_YEAR_FIRST = re.compile(
    rf"(?<!\d[-/.])(?P<year>[12]\d{{3}})(?P<by>[-/.])(?P<month>\d\d?)(?P=by)(?P<day>\d\d?){_ALONE}"
    r"(?P<midnight>[T ]00:00(?::00(?:\.0+)?)?(?:Z|[-+]\d\d:?\d\d)?(?![:.]?\d)|T(?=\d\d:))?"
)
_YEAR_LAST = re.compile(rf"(?<!\d[-/.])(\d\d?)(?P<by>[-/.])(\d\d?)(?P=by)(?P<year>[12]\d{{3}}|\d\d){_ALONE}")
_MONTH_AND_YEAR = re.compile(rf"(?<!\d[-/.])(?P<month>\d\d?)/(?P<year>(?:19|20)\d\d){_ALONE}")
_YEAR_AND_MONTH = re.compile(rf"(?P<year>(?:19|20)\d\d)-(?P<month>\d\d){_ALONE}")
_NO_YEAR = re.compile(rf"(?<!\d[-/.])(\d\d?)/(\d\d?){_ALONE}")
_UNKNOWN_YEAR = "????"
_LEAP_YEAR = 2000

Part = tuple[int, int]
"""A day or a month, and the index of the lexeme after it."""


def read_date(scanner: Scanner, at: int) -> Found | None:
    weekday = _WEEKDAYS.get(scanner.word(at))
    start = at if weekday is None else at + 1
    found = _in_figures(scanner, start) or _with_month_name(scanner, start)
    if not found and scanner.is_whole:
        found = _as_digits(scanner, start)
    if not found or weekday is None:
        return found
    day = found.value.canonical
    if scanner.gap(start) not in ("", ",", ".", ".,") or found.value.other:
        return None
    if "?" not in day and date.fromisoformat(day).weekday() != weekday:
        return None
    return Found(replace(scanner.found(ValueType.DATE, day, at, found.end).value, weekday=weekday), found.end)


def _in_figures(scanner: Scanner, at: int) -> Found | None:
    if not scanner.word(at)[:1].isdecimal():
        return None
    if match := scanner.match(_YEAR_FIRST, at):
        readings = _valid(match["year"], int(match["month"]), int(match["day"]))
    elif match := scanner.match(_YEAR_LAST, at):
        # 12-11-10 is as likely a sort code, and 1.2.10 a version.
        is_date = scanner.is_whole or match["by"] == "/" or len(match["year"]) == 4
        readings = _either_order(scanner, match["year"].rjust(4, "?"), int(match[1]), int(match[3])) if is_date else []
        if match["by"] == ".":
            readings.reverse()  # Those who write a date with points mostly put the day first.
    elif match := scanner.match(_MONTH_AND_YEAR, at) or (scanner.is_whole and scanner.match(_YEAR_AND_MONTH, at)):
        readings = _valid(match["year"], int(match["month"]), None)
    elif scanner.is_whole and (match := scanner.match(_NO_YEAR, at)):
        readings = _either_order(scanner, _UNKNOWN_YEAR, int(match[1]), int(match[2]))
    else:
        return None
    return _found(scanner, readings, at, scanner.index_at(match.end()))


def _as_digits(scanner: Scanner, at: int) -> Found | None:
    """As keyed (`01131980`) or read out ("one, thirteen, nineteen eighty")."""
    if not (number := scanner.read(at)) or number.currency or not number.text.isdecimal():
        return None
    digits, groups, readings = number.text, number.groups, []
    if len(digits) == 8:
        if digits[4:6] in ("19", "20"):
            readings = _either_order(scanner, digits[4:], int(digits[:2]), int(digits[2:4]))
        elif digits[:2] in ("19", "20"):
            readings = _valid(digits[:4], int(digits[4:6]), int(digits[6:]))
    elif len(digits) < 8 and len(year := "".join(groups[2:])) == 4 and year[:2] in ("19", "20"):
        readings = _either_order(scanner, year, int(groups[0]), int(groups[1]))
    return _found(scanner, readings, at, number.end)


def _with_month_name(scanner: Scanner, at: int) -> Found | None:
    if month := _MONTHS.get(scanner.word(at)):
        is_month = scanner.is_whole or scanner.word(at) not in _ALSO_WORDS or scanner.written(at)[0].isupper()
        if scanner.gap(at + 1) not in ("", "-", "/", ",", *(["."] if len(scanner.word(at)) < 5 else [])):
            return None
        day = _day(scanner, at + 1 + (scanner.word(at + 1) == "the")) if scanner.gap(at + 1) != "," else None
        year = _year(scanner, day[1], may_be_short=True) if day else None
        if not year and (year := _year(scanner, at + 1)):
            day = None  # "March twenty twenty seven"
        if not (day or year) or not (is_month or year or scanner.word(at + 1)[0].isdecimal()):
            return None
        end = year[1] if year else day[1] if day else at
        return _found(scanner, _valid(year[0] if year else _UNKNOWN_YEAR, month, day and day[0]), at, end)
    start = at + (scanner.word(at) == "the")
    if not (day := _day(scanner, start)):
        return None
    name = day[1] + (scanner.word(day[1]) == "day")
    name += scanner.word(name) == "of"
    if not (month := _MONTHS.get(scanner.word(name))) or scanner.gap(day[1]) not in ("", "-", "/", "."):
        return None
    year = _year(scanner, name + 1, may_be_short=True)
    if not (year or scanner.is_whole):
        ends_sentence = not scanner.word(start).isdecimal() or scanner.word(name + 1) in ("i", "we")
        if scanner.gap(day[1]) == "." and ends_sentence:  # "Security comes first. May I have your name?"
            return None
        # "Option 2 may help" has no date, and in "for 2 March 4th" the day comes after.
        is_verb = scanner.written(name) in _ALSO_WORDS and name == day[1]
        if is_verb or (name == day[1] and scanner.next(name + 1) and _day(scanner, name + 1)):
            return None
    return _found(scanner, _valid(year[0] if year else _UNKNOWN_YEAR, month, day[0]), at, year[1] if year else name + 1)


def _day(scanner: Scanner, at: int) -> Part | None:
    if ordinal := scanner.ordinal(at):
        return int(ordinal.text[:-2]), ordinal.end
    day = scanner.small_number(at)
    return day if day and not _counts_something(scanner, day[1]) else None


def _year(scanner: Scanner, at: int, *, may_be_short: bool = False) -> tuple[str, int] | None:
    if scanner.gap(at) not in ("", ",", "-", "/", ".", "'", ", '", "\u2019", ", \u2019"):
        return None
    at += scanner.word(at) == "of"
    year, end, pair = "", at, scanner.small_number(at)
    if pair and pair[0] in (19, 20) and not scanner.word(at).isdecimal():
        has_oh = scanner.word(pair[1]) in ("oh", "o")
        rest = scanner.small_number(pair[1] + has_oh) if scanner.next(pair[1]) else None
        if rest and has_oh == (rest[0] < 10):
            year, end = f"{pair[0]}{rest[0]:02}", rest[1]
    if not year and (number := scanner.quantity(at)) and re.fullmatch(r"(1[89]|2[01])\d\d", number.text):
        year, end = number.text, number.end
    is_marked = scanner.is_whole or scanner.gap(at)[-1:] in ("-", "/", "'", "\u2019")
    is_range = scanner.gap(at) == "-" and scanner.word(at - 1)[0].isdecimal() and scanner.gap(at - 1) != "-"
    if not year and pair and may_be_short and is_marked and not is_range and len(scanner.word(at)) > 1:
        # In "March twenty twenty seven", the first twenty is no day.
        year, end = ("" if scanner.word(at - 1) in ("nineteen", "twenty") else f"??{pair[0]:02}"), pair[1]
    return (year, end) if year and not _counts_something(scanner, end) else None


def _counts_something(scanner: Scanner, after: int) -> bool:
    is_clock = scanner.gap(after) == ":" and scanner.word(after).isdecimal()
    return is_clock or bool(_COUNTED.fullmatch(scanner.next(after)))


def _either_order(scanner: Scanner, year: str, first: int, second: int) -> list[str]:
    readings = _valid(year, first, second) + _valid(year, second, first)
    day_first = scanner.conventions.day_first
    return readings if len(readings) < 2 or day_first is None else [readings[day_first]]


def _valid(year: str, month: int, day: int | None) -> list[str]:
    """The canonical form, if the calendar has such a day."""
    try:
        date(_LEAP_YEAR if "?" in year else int(year), month, 1 if day is None else day)
    except ValueError:
        return []
    figures = year if "?" in year and year.isascii() else str(int(year.strip("?"))).rjust(4, "?")
    return [f"{figures}-{month:02}-{'??' if day is None else f'{day:02}'}"]


def _found(scanner: Scanner, readings: list[str], at: int, end: int) -> Found | None:
    return scanner.found(ValueType.DATE, readings[0], at, end, other=readings[-1]) if readings else None
