"""Finding the values in a sentence, and reading a text that is one value."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache

from .codes import read_code
from .dates import read_date
from .emails import find_emails, read_email
from .languages import spoken_language
from .locales import conventions_of
from .numbers import read_number, without_leading_zeros
from .scanner import DIGIT_JOINERS, Found, Scanner
from .slot_names import hinted_type
from .value import Value, ValueType

Reader = Callable[[Scanner, int], Found | None]

_READERS: dict[ValueType, Reader] = {
    ValueType.DATE: read_date,
    ValueType.TIME: lambda scanner, at: scanner.time(at),
    ValueType.ADDRESS: lambda scanner, at: scanner.address(at),
    ValueType.CODE: read_code,
    ValueType.EMAIL: read_email,
}
_IN_PROSE = (read_date, _READERS[ValueType.TIME], _READERS[ValueType.ADDRESS], read_number, read_code)
_MARGIN = re.compile(r"""[\s.,;:!?"'()¿¡\u2018\u2019\u201c\u201d]*""")
_DECIMAL_COMMA = re.compile(r"\s*-?(?:\d{1,15}|\d{1,3}(?:[. ]\d{3}){1,4}),\d\d?\s*")
_SHORT_GROUPS = re.compile(r"\D*\d\d?[^\d,]+\d\d?\D*")
_LIST_OF_FIGURES = re.compile(r"\d ?, ?\d")


def find_values(text: str, locale: str | None = None, *, joiners: Collection[str] = DIGIT_JOINERS) -> list[Value]:
    """In order and never overlapping. Where several types start at one word, the longest reading wins."""
    scanner = spoken_language(locale).scanner(text, conventions_of(locale), joiners)
    emails, values, at = find_emails(scanner), [], 0
    while at < len(scanner.lexemes):
        candidates = [emails[at]] if at in emails else [found for read in _IN_PROSE if (found := read(scanner, at))]
        if found := max(candidates, key=lambda found: found.value.end, default=None):
            values.append(found.value)
        at = found.end if found else at + 1
    return values


def read_value(text: str, type: ValueType | None = None, *, name: str = "", locale: str | None = None) -> Value:
    """With no type, it is inferred from the text and the slot's name. What cannot be read as the type is text."""
    value = _read_as(text, ValueType(type), locale) if type else _inferred(text, hinted_type(name), locale)
    if value and value.type is ValueType.MONEY and text.strip() == f"({value.written})":  # A debit, in accounts.
        value = replace(value, canonical=f"-{value.canonical.lstrip('-')}", written=text, start=0, end=len(text))
    return value or _as_it_stands(ValueType.TEXT, text)


@lru_cache(maxsize=4096)  # Each expected value is read for every call of its case.
def _inferred(text: str, hint: ValueType | None, locale: str | None) -> Value | None:
    if text.startswith("[") and text.endswith("]"):
        return _as_it_stands(ValueType.LIST, text)
    values = find_values(text, locale)
    value = values[0] if len(values) == 1 and _is_all_of(text, values[0]) else None
    # A name settles only what the text leaves open: `amount` does not make money of a date.
    is_open = not value or value.type in (ValueType.NUMBER, ValueType.DIGITS)
    if hint is ValueType.CODE and value and is_open and not re.search(r"\d[kK]", text):  # Seat 12K is not 12000.
        hint = ValueType.DIGITS
    is_fitting = hint not in (ValueType.CODE, ValueType.ADDRESS) or re.search(r"\d", text)
    if hint and is_open and is_fitting and (hinted := _read_as(text, hint, locale)):
        return hinted
    if not value:
        if values and values[0].type is ValueType.ADDRESS:
            return _read_as(text, ValueType.ADDRESS, locale)
        return _read_as(text, ValueType.NUMBER if text.strip().lower() == "oh" else ValueType.ORDINAL, locale)
    if value.type is ValueType.NUMBER and len(value.canonical) > 2 and not re.search(r"\d", text):
        return _converted(value, ValueType.DIGITS) or value  # In words it is as open as 471 is.
    if value.type is ValueType.DIGITS and _LIST_OF_FIGURES.search(text):
        return _as_it_stands(ValueType.LIST, text)
    return None if value.type is ValueType.DIGITS and _SHORT_GROUPS.fullmatch(text) else value  # 10-15 is a range.


@lru_cache(maxsize=4096)
def _read_as(text: str, type: ValueType, locale: str | None) -> Value | None:
    if type in (ValueType.TEXT, ValueType.LIST):
        return _as_it_stands(type, text)
    conventions = conventions_of(locale)
    if type in (ValueType.NUMBER, ValueType.MONEY) and _DECIMAL_COMMA.fullmatch(text):
        conventions = replace(conventions, decimal_comma=True)
    scanner = spoken_language(locale).scanner(text, conventions, is_whole=True)
    if not scanner.lexemes:
        return None
    if type in _READERS:
        found = _READERS[type](scanner, 0)
        return found.value if found and _is_all_of(text, found.value) else None
    if len(scanner.lexemes) == 1 and scanner.word(0) == "oh":
        found = scanner.found(ValueType.NUMBER, "0", 0, 1)
    else:
        found = read_number(scanner, 0)
    return _converted(found.value, type) if found and _is_all_of(text, found.value) else None


def _converted(value: Value, type: ValueType) -> Value | None:
    """One value made of digits as another such type, where nothing is lost or made up by it."""
    figures = value.canonical
    if type is ValueType.DIGITS or type is ValueType.PHONE:
        is_digits = figures.lstrip("+").isdecimal() and value.type not in (ValueType.MONEY, ValueType.ORDINAL)
        if type is ValueType.DIGITS:
            figures = figures.lstrip("+")
        return replace(value, type=type, canonical=figures) if is_digits else None
    if value.type is ValueType.PHONE or (value.type is ValueType.DIGITS and re.search(r"\d\D+\d|,", value.written)):
        return None  # "2, 5" and "2-5" are not 25.
    if type is ValueType.ORDINAL and value.type is not ValueType.ORDINAL:
        return None
    if type is ValueType.MONEY and value.type is ValueType.ORDINAL:
        return None
    kept = value.type if value.type is ValueType.MONEY else type
    return replace(value, type=kept, canonical=without_leading_zeros(figures))


def _is_all_of(text: str, value: Value) -> bool:
    before = text[: value.start].removesuffix("#")
    return bool(_MARGIN.fullmatch(before) and _MARGIN.fullmatch(text, value.end)) and not before.endswith((",", "."))


def _as_it_stands(type: ValueType, text: str) -> Value:
    return Value(type, " ".join(text.casefold().split()), text, 0, len(text))
