"""A cell's text as Excel shows it. A zip code such as 02134 is stored as 2134, with the zero in its format."""

import re
import unicodedata
from calendar import month_name
from datetime import datetime, time
from decimal import Decimal

_EXCEL_DIGITS = 15


def shown_text(value: object, number_format: str | None) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return _shown_number(value, number_format or "General")
    if isinstance(value, datetime) and value.time() == time():
        return _shown_date(value, number_format or "")
    return str(value).replace("_x000D_", "").strip()  # Excel's escape for a carriage return.


def _shown_date(day: datetime, number_format: str) -> str:
    """Excel adds this year to a typed "March 3", and the first day to "March 2027", and its format then hides them."""
    shown = set(re.sub(r'\[[^]]*\]|"[^"]*"', "", number_format).lower()) & set("dmy")
    if shown == set("dm"):
        return f"{month_name[day.month]} {day.day}"
    return f"{month_name[day.month]} {day.year}" if shown == set("my") and day.day == 1 else day.date().isoformat()


def _shown_number(number: float, number_format: str) -> str:
    """Zeros and symbols are added as the format asks, but nothing is rounded away."""
    if abs(number) >= 10**_EXCEL_DIGITS:
        return f"{number:E}"  # Excel has already dropped digits, and this form is refused as a value.
    pattern = _pattern(number, number_format)
    exact = Decimal(f"{abs(number) * (100 if '%' in pattern else 1):.{_EXCEL_DIGITS}g}")
    whole, _, fraction = f"{exact:f}".partition(".")
    sign = "-" if number < 0 else ""
    if not fraction and re.fullmatch(r"[0#() -]+", pattern):
        return sign + _fill(pattern, whole)
    zeros = re.search(r"(0*)(?:\.(0*))?[^0]*$", pattern)
    assert zeros  # Every part of the expression is optional.
    fraction = fraction.ljust(len(zeros[2] or ""), "0")
    currency = "".join(symbol for symbol in pattern if unicodedata.category(symbol) == "Sc")
    code = re.search(r"\[\$([A-Z]{3})\b", number_format)
    digits = whole.zfill(len(zeros[1])) + (f".{fraction}" if fraction else "")
    return sign + currency + digits + ("%" if "%" in pattern else f" {code[1]}" if code else "")


def _pattern(number: float, number_format: str) -> str:
    """The section that applies to this number, without locales, colours, padding and escapes."""
    sections = number_format.split(";")
    limit = re.match(r"\[<=(\d+)\]", sections[0])  # Excel's phone format: seven digits, or else ten.
    section = sections[-1] if limit and number > int(limit[1]) else sections[0]
    return re.sub(r'\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].|["\\]', lambda found: found[1] or "", section)


def _fill(pattern: str, digits: str) -> str:
    """Put digits into a pattern such as 000-0000, from the right."""
    remaining, shown = list(digits), ""
    for symbol in reversed(pattern):
        if symbol in "0#":
            symbol = remaining.pop() if remaining else symbol.strip("#")
        shown = symbol + shown
    return ("".join(remaining) + shown).strip()
