"""Comparing values and phrases by what they say, however they are written."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal

from .number_words import CURRENCY_SIGNS
from .tokens import tokens_of

_SIGNS = {currency: sign for sign, currency in CURRENCY_SIGNS.items()}
_BOOLEANS = {True: ("true", "yes"), False: ("false", "no")}
_BEFORE_PRONOUN_ONE = re.compile(r"\b(the|that|this|which|other|another|new|old|last|first|wrong|right|no) $", re.I)
_REACH = len("another ")


def normalise(text: str) -> list[str]:
    """Canonical tokens: "Send $1,500 to D-I-A-Z" gives send, 1500, dollars, to, diaz."""
    return [token.text for token in tokens_of(text)]


def same_value(expected: str, actual: object) -> bool:
    """Whether an agent's slot or argument is the expected value. A currency counts only when both name one."""
    if actual is None:
        return False
    if isinstance(actual, bool):
        return _value_of(expected)[0] in _BOOLEANS[actual]
    if isinstance(actual, Mapping):
        actual = actual["value"] if "value" in actual else list(actual.values())
        return same_value(expected, actual)
    if isinstance(actual, list | tuple):
        if len(actual) == 1:
            return same_value(expected, actual[0])
        actual = ", ".join(map(_as_text, actual))
    (wanted, wanted_currency), (found, currency) = _value_of(expected), _value_of(actual)
    if not wanted and not found:
        return _as_text(expected).strip() == _as_text(actual).strip()
    return wanted == found and (wanted_currency == currency or not (wanted_currency and currency))


def contains_phrase(text: str, phrase: str) -> bool:
    """Whether the phrase's tokens stand together in the text."""
    # A comma may part the groups of one number ("48, 21") or two numbers ("press 1, 2 or 3"), so try both.
    for join_over_commas in (True, False):
        wanted = [token.text for token in tokens_of(phrase, join_over_commas=join_over_commas)]
        if not wanted:
            return bool(phrase.strip()) and phrase.strip() in text
        found = [token.text for token in tokens_of(text, join_over_commas=join_over_commas)]
        if any(found[at : at + len(wanted)] == wanted for at in range(len(found))):
            return True
    return False


def digits_for_words(text: str) -> str:
    """The text with numbers in figures and digit runs joined. Ordinals and all other words are left as they are."""
    tokens = tokens_of(text)
    currencies = {token.start: token.text for token in tokens if token.kind == "currency"}
    pieces, done = [], 0
    for token in tokens:
        written = text[token.start : token.end]
        is_pronoun = written.lower() == "one" and _BEFORE_PRONOUN_ONE.search(text, token.start - _REACH, token.start)
        if not token.is_number or is_pronoun or re.fullmatch(r"\d+([:/]\d+)+", written):
            continue
        currency = currencies.get(token.start)
        opens_bracket = ")" in written and "(" not in written and text[: token.start].endswith("(")  # (415) 555-0142
        pieces += [text[done : token.start - opens_bracket], _money(token.text, currency) if currency else token.text]
        done = token.end
    return "".join(pieces) + text[done:]


def _money(amount: str, currency: str) -> str:
    whole, _, cents = amount.removeprefix("-").partition(".")
    return "-" * amount.startswith("-") + _SIGNS[currency] + whole + (f".{cents:0<2}" if cents else "")


def _as_text(value: object) -> str:
    if isinstance(value, float) and math.isfinite(value):
        return f"{Decimal(str(round(value, 9))):f}"  # No exponent, and no binary rounding error.
    return str(value)


def _value_of(value: object) -> tuple[str, str | None]:
    """The tokens run together, since "AB 123" is "AB123", and apart from them any currency."""
    tokens = tokens_of(_as_text(value))
    currency = next((token.text for token in tokens if token.kind == "currency"), None)
    joined = "".join(token.text for token in tokens if token.kind != "currency")
    return "0" if joined == "oh" else joined, currency
