"""Read shares of traffic as people type them: percentages, fractions or counts of calls."""

import re
from collections.abc import Collection
from typing import NamedTuple

from .entry import quoted

_WEIGHT = re.compile(r"[~≈]? ?(?P<number>[-+\d.,'eE /]*\d\.?) ?(?:(?P<percent>%|％|per ?cent|pct)|calls?)?", re.I)  # noqa: RUF001
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d\d?)?", re.IGNORECASE)
_FRACTION = re.compile(r"(\d+) ?/ ?([1-9]\d*)")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
LONGEST = 30


class Weight(NamedTuple):
    value: float
    is_share: bool
    """Of all the traffic, as 40% and 2/5 are. A bare number is only relative to the others."""


def is_number(text: str) -> bool:
    """Whether it was meant as a weight, as "5 kg" and "high" were not."""
    return bool(_WEIGHT.fullmatch(text))


def read_weight(text: str, column: Collection[str]) -> Weight:
    """The rest of its `column` tells a decimal mark from a thousands separator. Raises ValueError with the remedy."""
    if (parts := _WEIGHT.fullmatch(text)) and len(number := parts["number"].strip()) <= LONGEST:
        if fraction := _FRACTION.fullmatch(number):
            return Weight(int(fraction[1]) / int(fraction[2]), True)
        if not parts["percent"] and (grouped := _GROUPED.fullmatch(number)) and _groups(grouped[1], number, column):
            number = number.replace(grouped[1], "")
        if _DECIMAL.fullmatch(number):
            return Weight(float(number.replace(",", ".")) / (100 if parts["percent"] else 1), bool(parts["percent"]))
    raise ValueError(f"{quoted(text)} is no share of traffic. Write it as 40%, 0.4 or a count of calls")


def _groups(mark: str, number: str, column: Collection[str]) -> bool:
    if not _EITHER.fullmatch(number):
        return True
    others = [other for other in column if not _EITHER.fullmatch(other)]
    if any(mark in other and not _GROUPED.match(other) for other in others):
        return False
    if mark == "." and not any(_GROUPED.match(other) for other in others) and others:
        whole = number.replace(".", "")
        raise ValueError(f'"{number}" could be {whole} or a decimal. Write {whole}, or give it two decimals or four')
    return True
