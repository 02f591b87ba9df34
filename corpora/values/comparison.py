"""Comparing values by what they mean, however they are written."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from ...audio.language import Value, ValueType, read_value
from ...audio.language.english.names import is_about_birth, words_in_name
from ...audio.language.languages import locale_for, spoken_language
from ...audio.language.slot_names import hinted_type
from ..case import Case
from ..readers.names import fact_name
from .agreement import agree
from .terms import terms_of
from .tokens import normalise

MOMENT = re.compile(r"(?P<date>\d{4}-\d\d-\d\d)[T ](?P<time>\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(?:Z|[-+]\d\d:?\d\d)?")
_INNER_MARK = re.compile(r"[^\W_][._/-]+[^\W_]")
_DECORATIONS = "®™©°|"
_PART_NAMES = frozenset(
    "name first given middle last family surname full display text label title string literal original raw resolved "  # noqa: SIM905
    "normalized interpreted value id code type item number date time iso phone email address street line house unit "
    "apt apartment city town state region zip postal postcode country".split()
)
"""Keys that only say which part of a value they hold. Any other, such as `not` or `max`, may change its sense."""
_QUALIFIERS = frozenset(("not", "negated", "isnegated", "negate", "exclude", "excluded"))


@dataclass(frozen=True)
class ValueRules:
    slot_types: Mapping[str, ValueType] = field(default_factory=dict, hash=False)
    """By the name of a slot or a tool's argument."""
    locale: str | None = None

    def read(self, text: str, name: str = "") -> Value:
        return read_value(text, self.type_of(name), name=name, locale=self.locale)

    def for_case(self, case: Case) -> "ValueRules":
        """Its locale also names the case's language."""
        return ValueRules({**case.slot_types, **self.slot_types}, locale_for(case.language, case.locale or self.locale))

    def type_of(self, name: str) -> ValueType | None:
        """The type of the slot `order_size` holds for the fact `order size` too."""
        alike = (type for slot, type in self.slot_types.items() if fact_name(slot) == name)
        return self.slot_types.get(name) or next(alike, None)


INFERRED = ValueRules()


def same_value(expected: str, actual: object, name: str = "", rules: ValueRules = INFERRED) -> bool:
    """Whether an agent's slot or argument, as text or any JSON value, is the expected value."""
    if actual is None:
        return False
    if isinstance(actual, bool):
        return _truth(expected, rules.locale) is actual
    if isinstance(actual, Mapping):
        return _same_as_mapping(expected, actual, name, rules)
    wanted = rules.read(expected, name)
    if isinstance(actual, list | tuple):
        return _same_as_list(wanted, actual, name, rules)
    text = as_text(actual)
    if text.strip() == expected.strip() and isinstance(actual, str):
        return True
    if name not in rules.slot_types:
        if hinted_type(name) is ValueType.TEXT and _INNER_MARK.search(f"{expected} {text}"):
            return _same_words(expected, text)  # The user sam_ray is not sam.ray.
        if MOMENT.fullmatch(expected) and MOMENT.fullmatch(text):
            return _same_moment(expected, text)
    if wanted.type is ValueType.LIST:
        return _same_items(expected, _items(text, rules), rules)
    # A JSON number has a decimal point in every locale.
    locale = None if isinstance(actual, float) else rules.locale
    may_be_phone = wanted.type is ValueType.DIGITS and text.startswith("+") and not _is_typed(name, rules)
    if wanted.type is not ValueType.TEXT and not may_be_phone and (found := _read_like(wanted, text, locale)):
        return _fills(wanted, found, name, rules)
    if name in rules.slot_types:
        return wanted.type is ValueType.TEXT and _same_words(expected, text)
    found = read_value(text, locale=locale)
    is_date = found.type is ValueType.DATE and not hinted_type(name)  # 19800113 and 3/4 are dates beside one.
    if is_date or (found.type is ValueType.CODE and wanted.type is ValueType.TEXT):
        wanted = read_value(expected, found.type, locale=rules.locale)
    if wanted.type is ValueType.TEXT:
        is_list = "," in expected and len(_items(expected, rules)) > 1
        return _same_text(expected, text, rules.locale) or (
            is_list and _same_items(expected, _items(text, rules), rules)
        )
    return _fills(wanted, found, name, rules)


def _read_like(wanted: Value, text: str, locale: str | None) -> Value | None:
    if wanted.type in (ValueType.DATE, ValueType.TIME) and (moment := MOMENT.fullmatch(text)):
        text = moment[wanted.type.value]  # Some platforms give a whole timestamp for either.
    found = read_value(text, wanted.type, locale=locale)
    return None if found.type is ValueType.TEXT else found


def _fills(wanted: Value, found: Value, name: str, rules: ValueRules) -> bool:
    if is_about_birth(name) and found.canonical.startswith("????") and not wanted.canonical.startswith("????"):
        return False
    is_named_digits = wanted.type is ValueType.DIGITS and hinted_type(name) in (ValueType.DIGITS, ValueType.CODE)
    if is_named_digits and found.type in (ValueType.MONEY, ValueType.ORDINAL):
        return False
    if wanted.type is ValueType.TIME and _may_be_a_number(wanted, found, name, rules):
        return False
    is_guessed = wanted.type is ValueType.NUMBER and not _is_typed(name, rules)
    if is_guessed and re.fullmatch(r"0\d\d+", found.written):
        return False  # Nothing says that 42 is a quantity, so 0042 may be another value.
    return agree(wanted, found, rules.locale)


def _may_be_a_number(wanted: Value, found: Value, name: str, rules: ValueRules) -> bool:
    """130 is 1:30 only in a slot that is declared to be a time. 1030 is also 10:30 in one that is named so."""
    if name in rules.slot_types or found.written == wanted.written or not re.fullmatch(r"\d{3,4}", found.written):
        return False
    return len(found.written) == 3 or bool(wanted.other and not hinted_type(name))


def _is_typed(name: str, rules: ValueRules) -> bool:
    return name in rules.slot_types or hinted_type(name) is not None


def _same_text(expected: str, actual: str, locale: str | None) -> bool:
    if (truth := _truth(expected, locale)) is not None and truth is _truth(actual, locale):
        return True
    (wanted, wanted_symbols), (found, found_symbols) = _parts(expected, locale), _parts(actual, locale)
    if not wanted or len(wanted) != len(found) or wanted_symbols != found_symbols:
        return False
    return all(agree(one, other, locale) for one, other in zip(wanted, found, strict=True))


def _truth(text: str, locale: str | None) -> bool | None:
    words = spoken_language(locale).words
    truths = {"true": True, "yes": True, words.yes: True, "false": False, "no": False, words.no: False}
    return truths.get(" ".join(normalise(text)))


def _parts(text: str, locale: str | None) -> tuple[Sequence[Value], list[str]]:
    """The terms, and the symbols outside its values that mean something, as in `Premium+` and `> 5`."""
    if moment := MOMENT.fullmatch(text):
        text = " ".join(moment.groups())
    terms = terms_of(text, locale)
    values = [term for term in terms if term.type is not ValueType.TEXT]
    ends, starts = [0, *(value.end for value in values)], [*(value.start for value in values), len(text)]
    between = "".join(text[end:start] for end, start in zip(ends, starts, strict=True)).replace("!=", "≠")
    symbols = [sign for sign in between if unicodedata.category(sign) in ("Sm", "So") and sign not in _DECORATIONS]
    is_time_first = [term.type for term in terms] == [ValueType.TIME, ValueType.DATE]
    return terms[::-1] if is_time_first else terms, symbols


def _same_moment(expected: str, actual: str) -> bool:
    """An offset from UTC counts only when both give one."""
    try:
        one, other = (datetime.fromisoformat(text).replace(microsecond=0) for text in (expected, actual))
    except ValueError:
        return False
    return one == other if one.tzinfo and other.tzinfo else one.replace(tzinfo=None) == other.replace(tzinfo=None)


def _same_words(expected: str, actual: str) -> bool:
    """For what is declared to be text, or cannot be read as its declared type. Only case and spacing are ignored."""
    one, other = (re.findall(r"\w+|\S", text.casefold().strip().rstrip(".!?")) for text in (expected, actual))
    return one == other


def _same_as_mapping(expected: str, parts: Mapping[object, object], name: str, rules: ValueRules) -> bool:
    wanted, value = rules.read(expected, name), unpacked(parts)
    if any(part and str(key).lower().replace("_", "") in _QUALIFIERS for key, part in parts.items()):
        return False
    is_in_parts = isinstance(value, list) and not {"value", "amount"} & parts.keys()
    if is_in_parts and (wanted.type is ValueType.MONEY or not all(_names_a_part(str(key), name) for key in parts)):
        return False
    is_bare = wanted.type in (ValueType.NUMBER, ValueType.DIGITS) and "unit" in parts
    return same_value(expected, parts.get("value", parts.get("amount")) if is_bare else value, name, rules)


def _names_a_part(key: str, slot: str) -> bool:
    own = {word.removesuffix("s") for word in words_in_name(slot)}
    return all(word in _PART_NAMES or word.removesuffix("s") in own for word in words_in_name(key))


def _same_as_list(wanted: Value, items: Sequence[object], name: str, rules: ValueRules) -> bool:
    if len(items) == 1:
        return same_value(wanted.written, items[0], name, rules)
    if wanted.type in (ValueType.LIST, ValueType.TEXT) and len(_items(wanted.written, rules)) > 1:
        return _same_items(wanted.written, items, rules)
    parts = [as_text(item) for item in items]
    is_keyed = wanted.type in (ValueType.DIGITS, ValueType.PHONE, ValueType.CODE) and all(len(p) == 1 for p in parts)
    is_in_parts = wanted.type in (ValueType.TEXT, ValueType.ADDRESS)  # Such as a first name and a last.
    return bool(parts) and (is_keyed or is_in_parts) and same_value(wanted.written, ", ".join(parts), name, rules)


def _same_items(expected: str, items: Sequence[object], rules: ValueRules) -> bool:
    wanted = _items(expected, rules)
    if len(wanted) != len(items):  # An item may hold an "and" of its own.
        items = [part for item in items for part in (_items(item, rules) if isinstance(item, str) else [item])]
    pairs = zip(wanted, items, strict=False)
    return len(wanted) == len(items) and all(same_value(one, other, rules=rules) for one, other in pairs)


def _items(text: str, rules: ValueRules) -> list[str]:
    if text.startswith("[") and ", " not in text:
        text = text.replace(",", ", ")  # As JSON is packed, so [100,200] has no thousands.
    last = spoken_language(rules.locale).words.conjunction
    between = rf"(?:(?<!\d),|,(?!\d{{3}}\b)|[;|])(?: ?{last} )?| (?:{last}|&) "
    items = (item.strip(" '\"") for item in re.split(between, text.strip().strip("[]")))
    return [item for item in items if item]


def unpacked(parts: Mapping[object, object]) -> object:
    """The shapes in which platforms give an amount, a date or a time. Any other mapping is a list of its values."""
    given = {str(key).lower().replace("_", ""): value for key, value in parts.items() if value is not None}
    named = {key: as_text(value).removesuffix(".0") for key, value in given.items()}
    amount = next((key for key in ("amount", "value") if key in named), None)
    unit = named.get("currency") or named.get("currencycode") or named.get("unit")
    if amount:
        return f"{named[amount]} {unit}" if unit else given[amount]
    if "value" in parts:
        return None
    day = "{year}-{month:0>2}-{day:0>2}".format_map(named) if {"year", "month", "day"} <= named.keys() else ""
    hour, minute = named.get("hours") or named.get("hour"), named.get("minutes") or named.get("minute")
    time = f"{hour:0>2}:{minute:0>2}" if hour and minute else ""
    return f"{day} {time}".strip() or list(parts.values())


def as_text(value: object) -> str:
    if isinstance(value, float) and math.isfinite(value):
        return f"{Decimal(str(round(value, 9) or value)):f}"  # No exponent, and no binary rounding error.
    return str(value)
