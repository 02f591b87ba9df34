"""Whether two values that have been read are the same one."""

import re
from fractions import Fraction

from ...audio.language import Value, ValueType
from ...audio.language.locales import conventions_of

FIGURES = frozenset((ValueType.MONEY, ValueType.NUMBER, ValueType.ORDINAL, ValueType.DIGITS, ValueType.PHONE))
"""The types that can be written as the same digits."""

_QUANTITY = re.compile(r"-?\d{1,15}(?:\.\d{1,15})?")
_FRACTION = re.compile(r"(?:(\d+) )?(\d+)/(\d+)")
_GROUPED = re.compile(r"\w+(?:[-.]\w+)+")
_LONGEST_PHONE = 20  # Characters, with a prefix for calling abroad.


def agree(wanted: Value, found: Value, locale: str | None = None) -> bool:
    """A currency or a weekday counts only when both name one. A date need give no more than `wanted` does."""
    types = {wanted.type, found.type}
    if types <= FIGURES:
        return _same_figures(wanted, found, locale)
    if types == {ValueType.DATE}:
        return _same_date(wanted, found)
    if types == {ValueType.CODE} and _is_regrouped(wanted.written, found.written):
        return False
    return len(types) == 1 and wanted.canonical == found.canonical


def _same_date(wanted: Value, found: Value) -> bool:
    if len({wanted.weekday, found.weekday} - {None}) > 1:
        return False
    # A date with no year is a near one, so it cannot stand for one of the last century, or for a year's month.
    needs_year = wanted.canonical.startswith("1") or wanted.canonical.endswith("??")
    lacks_year = needs_year and found.canonical.startswith("????")
    lacks_day = found.canonical.endswith("??") and not wanted.canonical.endswith("??")
    pairs = zip(wanted.canonical, found.canonical, strict=True)
    return not (lacks_year or lacks_day) and all(one == other or "?" in (one, other) for one, other in pairs)


def _same_figures(wanted: Value, found: Value, locale: str | None) -> bool:
    types = {wanted.type, found.type}
    if ValueType.PHONE in types:
        is_dialled = types <= {ValueType.PHONE, ValueType.DIGITS}
        return is_dialled and _same_phone(wanted.canonical, found.canonical, conventions_of(locale).region)
    if types == {ValueType.MONEY, ValueType.ORDINAL} or len({wanted.currency, found.currency} - {None}) > 1:
        return False
    if "/" in wanted.canonical + found.canonical:
        return _same_fraction(wanted.canonical, found.canonical)
    if types == {ValueType.DIGITS}:
        return wanted.canonical == found.canonical and not _is_regrouped(wanted.written, found.written)
    # Digits in several groups are no quantity: "2, 5" is not 25.
    is_in_groups = any(one.type is ValueType.DIGITS and re.search(r"\d\D+\d", one.written) for one in (wanted, found))
    return wanted.canonical == found.canonical and not is_in_groups


def _is_regrouped(one: str, other: str) -> bool:
    """Whether a separator has moved, as from 1-13-80 to 11-3-80, or from version 1.12.3 to 11.2.3."""
    is_grouped = _GROUPED.fullmatch(one) and _GROUPED.fullmatch(other)
    marks, groups = ([re.findall(part, text) for text in (one, other)] for part in (r"[-.]", r"\d+"))
    is_in_figures = all(len(side) > 1 for side in groups)
    return bool(is_grouped) and is_in_figures and marks[0] == marks[1] and groups[0] != groups[1]


def _same_fraction(one: str, other: str) -> bool:
    """Two fractions are not reduced, since 03/06 and 04/08 may well be dates."""
    parts = [[int(part) for part in match.groups("0")] for match in map(_FRACTION.fullmatch, (one, other)) if match]
    if len(parts) == 2:
        return parts[0] == parts[1]
    (whole, above, below), decimal = parts[0], other if "/" in one else one
    is_decimal = "." in decimal and _QUANTITY.fullmatch(decimal)
    return bool(is_decimal and below) and whole + Fraction(above, below) == Fraction(decimal)


def _same_phone(wanted: str, found: str, region: str | None) -> bool:
    """A number with no country code is at home. An answer may also leave out the code that `wanted` gives."""
    if wanted == found or max(len(wanted), len(found)) > _LONGEST_PHONE:
        return wanted == found
    import phonenumbers

    try:
        home = region or "US"
        international, national = sorted((wanted, found))  # The plus sorts first.
        abroad = phonenumbers.parse(international, home)
        if abroad == (at_home := phonenumbers.parse(national, home)):
            return True
        if not international.startswith("+") or phonenumbers.is_valid_number(at_home):
            return False
        is_dialable = national.startswith("0") and phonenumbers.is_possible_number(abroad)
        if national == wanted or not (is_dialable or phonenumbers.is_valid_number(abroad)):
            return False
        return abroad == phonenumbers.parse(
            national, phonenumbers.region_code_for_country_code(abroad.country_code or 0)
        )
    except phonenumbers.NumberParseException:
        return wanted.lstrip("+") == found.lstrip("+")
