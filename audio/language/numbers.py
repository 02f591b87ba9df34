"""Telling apart the values that are made of digits: money, numbers, ordinals, digit strings and phone numbers."""

import re
from decimal import Decimal

from .currencies import DOLLAR
from .figures import Number
from .scanner import Found, Scanner
from .value import ValueType

_FRACTION = re.compile(r"(?<![\d/])(?:(\d{1,4}) )?(\d{1,4})[/\u2044](\d{1,4})(?!/?\d)")
_NORTH_AMERICAN = re.compile(r"(?:1[-. ]\(?)?\d{3}(?:\) ?|[-. ])\d{3}[-.]\d{4}|\d{3}\) ?\d{3} ?\d{4}")
_POINT_OR_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![.,]?\d)")
_PHONE_LENGTHS = range(7, 16)


def read_number(scanner: Scanner, at: int) -> Found | None:
    if match := scanner.match(_FRACTION, at):
        fraction = f"{match[1] or ''} {match[2]}/{match[3]}".strip()
        return scanner.found(ValueType.NUMBER, fraction, at, scanner.index_at(match.end()))
    if scanner.is_whole and (match := scanner.match(scanner.words.half, at)):
        return scanner.found(ValueType.NUMBER, "1/2", at, scanner.index_at(match.end()))
    start = at + (
        scanner.word(at) == scanner.words.plus or (scanner.is_whole and scanner.word(at) in scanner.words.article)
    )
    if not (number := scanner.read(start)):
        return None
    if phone := _phone(scanner, at, number):
        return phone
    if number.kind == "ordinal":
        return scanner.found(ValueType.ORDINAL, number.text[:-2], at, number.end)
    if start > at:
        return None
    if number.currency:
        return _money(scanner, at, number)
    if number.kind == "digits" and not _is_quantity(scanner, at, number):
        return scanner.found(ValueType.DIGITS, number.text, at, number.end)
    if number.text.isdecimal() and (match := scanner.match(scanner.words.and_a_half, number.end)):
        return scanner.found(ValueType.NUMBER, f"{number.text}.5", at, scanner.index_at(match.end()))
    return scanner.found(ValueType.NUMBER, number.text, at, number.end)


def without_leading_zeros(figures: str) -> str:
    return re.sub(r"^(-?)0+(?=\d)", r"\1", figures)


def _is_quantity(scanner: Scanner, at: int, number: Number) -> bool:
    return not number.groups and not scanner.written(at).isdecimal() and scanner.word(at)[0].isdecimal()


def _money(scanner: Scanner, at: int, number: Number) -> Found:
    currency = scanner.conventions.dollar if number.currency == DOLLAR else number.currency
    written = scanner.text[scanner.lexemes[at].start : scanner.lexemes[number.end - 1].end]
    amount, other = without_leading_zeros(number.text), None
    if currency == "EUR" and scanner.conventions.decimal_comma is None and _POINT_OR_THOUSANDS.search(written):
        other = f"{(Decimal(amount) * 1000).normalize():f}"
        if written[0].isdecimal():  # Those who put the sign last also part thousands with a point.
            amount, other = other, amount
    return scanner.found(ValueType.MONEY, amount, at, number.end, currency=currency, other=other)


def _phone(scanner: Scanner, at: int, number: Number) -> Found | None:
    if number.kind != "digits" or len(number.text) not in _PHONE_LENGTHS:
        return None
    gap = scanner.lexemes[at].gap
    written = scanner.text[scanner.lexemes[at].start : scanner.lexemes[number.end - 1].end]
    has_plus = scanner.word(at) == scanner.words.plus or gap.endswith(("+", "+("))
    opens_bracket = gap.endswith("(") and ")" in written
    if not (has_plus or opens_bracket or _NORTH_AMERICAN.fullmatch(written)):
        return None
    margin = len(gap) - len(gap.rstrip("+(")) if has_plus or opens_bracket else 0
    return scanner.found(ValueType.PHONE, "+" * has_plus + number.text, at, number.end, margins=(margin, 0))
