"""Counts, amounts, times and dates as rows of whole steps, along which a limit can be sought."""

import calendar
import re
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial
from typing import Literal

from ...audio.language import Value, ValueType, find_values
from ..specs.parts import plain_number
from ..values.tokens import is_pronoun_one
from .statement import Said

Quantity = Literal["number", "amount", "time", "date"]

STEPS_AN_HOUR = 2
REMEMBERED_TEXTS = 4096
IDENTIFIER = re.compile(
    r"\b(digits?|number(?! of)|code|pin|reference|id|zip|ending|last four|flight|room|order|account|card)\b"
    r"( in| is)?\W*$|#",
    re.IGNORECASE,
)
"""At the end of a name, or of the words before a value."""

_ANY_YEAR = 2001
_KINDS: dict[ValueType, Quantity] = {
    ValueType.NUMBER: "number",
    ValueType.MONEY: "amount",
    ValueType.TIME: "time",
    ValueType.DATE: "date",
}
_SIGNS = {"GBP": "£", "EUR": "€"}


@dataclass(frozen=True)
class Scale:
    """A figure is a value as a statement's limit has it, and a place is its number of steps."""

    kind: Quantity
    sign: str = ""
    has_year: bool = False

    @classmethod
    def of(cls, said: Said) -> "Scale | None":
        found = quantities_in(said.value or "")
        return found[0][1] if found else None

    def figure_in(self, text: str) -> float:
        return self.figure_of(quantities_in(text)[0][0])

    def figure_of(self, value: Value) -> float:
        if self.kind == "time":
            hour = int(value.canonical[:2]) + int(value.canonical[3:5]) / 60
            return hour % 12 + 12 * (hour % 12 < 8) if value.other else hour  # With no am or pm, in business hours.
        if self.kind == "date":
            digits = value.canonical.replace("-", "")
            return int(digits.replace("????", str(_ANY_YEAR)) if self.has_year else digits[-4:])
        return float(value.canonical)

    def place(self, figure: float) -> float:
        if self.kind != "date":
            return figure * (STEPS_AN_HOUR if self.kind == "time" else 1)
        year, month, day = int(figure) // 10000 or _ANY_YEAR, int(figure) // 100 % 100, int(figure) % 100
        return date(year, min(max(month, 1), 12), 1).toordinal() + day - 1

    def figure(self, place: float) -> float:
        if self.kind != "date":
            return place / (STEPS_AN_HOUR if self.kind == "time" else 1)
        return int(date.fromordinal(int(place)).strftime("%Y%m%d" if self.has_year else "%m%d"))

    def holds(self, place: float) -> bool:
        if self.kind == "date":
            return self.has_year or date.fromordinal(int(place)).year == _ANY_YEAR
        return 0 < place < (24 * STEPS_AN_HOUR if self.kind == "time" else 10**7)

    def written(self, place: float) -> str:
        if self.kind == "time":
            hour, minutes = divmod(round(self.figure(place) * 60), 60)
            return f"{hour % 12 or 12}{f':{minutes:02}' * bool(minutes)} {'am' if hour < 12 else 'pm'}"
        if self.kind == "date":
            day = date.fromordinal(int(place))
            return f"{calendar.month_name[day.month]} {day.day}" + f", {day.year}" * self.has_year
        if self.kind == "amount":
            return f"{self.sign}{place:,.2f}".removesuffix(".00")
        return f"{plain_number(place):{',' * (place >= 10_000)}}"

    def beyond(self, figure: float, is_upward: bool) -> str:
        """Such as "over $50" or "before 9 am"."""
        words = ("before", "after") if self.kind in ("time", "date") else ("under", "over")
        return f"{words[is_upward]} {self.written(self.place(figure))}"


@lru_cache(REMEMBERED_TEXTS)
def quantities_in(text: str) -> tuple[tuple[Value, Scale], ...]:
    """A date counts if it has a month and a day. Codes and other strings of digits are no quantities."""
    found = []
    for value in map(partial(_as_a_count, text), find_values(text)):
        is_pronoun = is_pronoun_one(text, value.start, value.end) or text[value.start :].lower().startswith("one of ")
        kind = None if is_pronoun else _KINDS.get(value.type)
        if kind and (kind != "date" or re.search(r"\d\d-\d\d$", value.canonical)):
            sign = _SIGNS.get(value.currency or "", "$") * (kind == "amount")
            found.append((value, Scale(kind, sign, kind == "date" and "?" not in value.canonical)))
    return tuple(found)


def _as_a_count(text: str, value: Value) -> Value:
    """Both "400" and "50 pounds" are counts, unless the words before make the first an identifier."""
    if value.type is ValueType.DIGITS and not IDENTIFIER.search(" ".join(text[: value.start].split()[-2:])):
        count = re.fullmatch(r"([1-9]\d{2,3})", value.written)
    else:
        count = re.fullmatch(r"(.+?)[ -]pounds?", value.written)
    if not count:
        return value
    return replace(value, type=ValueType.NUMBER, written=count[1], end=value.start + count.end(1), currency=None)
