"""Expected values and facts that cannot be what their author meant, or that could mean two things."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from ...audio.language import ValueType, find_values
from ...audio.language.slot_names import hinted_type
from ...audio.support.errors import BadlineError
from ...corpora.case import Case
from .values import ValueRules, same_value

_SERIAL_NUMBER = re.compile(r"([1-7]\d{4})(?:\.\d+)?")  # From 1927 to 2119.
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_AMBIGUOUS = {ValueType.DATE: "en-US or en-GB", ValueType.MONEY: "en-IE or de-DE"}


def check_expected_values(cases: Iterable[Case], job_rules: ValueRules) -> list[str]:
    """Raises for a date that a spreadsheet left as a number. Returns a warning for each type that needs a locale."""
    warnings: dict[ValueType, str] = {}
    for case in cases:
        rules = job_rules.for_case(case)
        given = [("expects", *pair) for pair in _expected(case)] + [("knows", *pair) for pair in case.facts.items()]
        for verb, name, text in given:
            declared = rules.type_of(name)
            kind = declared or hinted_type(name)
            meant = _serial_time(text) if kind is ValueType.TIME and verb == "knows" else None
            if meant := _serial_date(text) if kind is ValueType.DATE else meant:
                raise BadlineError(
                    f'Case "{case.id}" {verb} {name} "{text}", which is how a spreadsheet stores the {kind} {meant}. '
                    f"Format the column as a {kind}, or write {meant}. If it is no {kind}, give its type in slot_types."
                )
            if not re.search(r"\d[-/.]\d", text) or declared is ValueType.TEXT:
                continue
            for value in [rules.read(text, name), *([] if declared else find_values(text, rules.locale))]:
                if value.other and value.type in _AMBIGUOUS:
                    warnings.setdefault(
                        value.type,
                        f'Case "{case.id}" {verb} "{value.written}", which is read as {value.canonical} but could be '
                        f"{value.other}. Set locale, such as {_AMBIGUOUS[value.type]}, to say which.",
                    )
    return list(warnings.values())


def advice_on(expected: str, actual: object, rules: ValueRules) -> str:
    """The end of a reason, for when only the agent's answer shows what the expected value may have meant."""
    if not rules.locale and str(actual).startswith("+") and same_value(str(actual), expected, "phone"):
        return ". Set locale, such as en-GB, to say which country the expected number is in"
    day = _serial_date(expected)
    is_meant = day and same_value(str(day), actual, rules=rules)
    return f". {expected} is how a spreadsheet stores that date, so write {day} in the suite" if is_meant else ""


def _serial_date(text: str) -> date | None:
    """The date that a spreadsheet stores as this number."""
    serial = _SERIAL_NUMBER.fullmatch(text)
    return _SPREADSHEET_EPOCH + timedelta(int(serial[1])) if serial else None


def _serial_time(text: str) -> str | None:
    """A time is stored as its share of the day."""
    minutes = round(float(text) * 24 * 60) if re.fullmatch(r"0\.\d+", text) else 0
    return f"{minutes // 60:02}:{minutes % 60:02}" if minutes else None


def _expected(case: Case) -> Iterator[tuple[str, str]]:
    for expect in case.expectations:
        yield from expect.slots.items()
        for tool in expect.tool_calls:
            yield from tool.arguments.items()
        yield from (("", phrase) for phrase in (*expect.reply_contains, *expect.reply_lacks))
