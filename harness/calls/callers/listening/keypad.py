"""A fact as keys, in the form that the prompt describes."""

import re
from decimal import Decimal

from .....audio.language import ValueType
from .....fitness.text.values import normalise
from .facts import Fact

_KEYS = re.compile(r"\b(enter|key(pad| in| it)?|keys|type|dial|touch.?tone|punch)\b", re.IGNORECASE)
_SPEECH = re.compile(r"\b(say|speak|tell)\b[^.?!]{0,60}\bor\b|\bor,? (just |you can )?(say|speak|tell)\b", re.I)
_TERMINATOR = re.compile(r"\b(pound|hash)\b|#|\bnumber (sign|key)\b", re.IGNORECASE)
_DATE_PART = re.compile(r"(?<![a-z])(?:(?:mm|dd|yy)[ /-]?){2,4}(?![a-z])|\b(?:month|day|year)\b")


def wants_keys(prompt: str, is_retry: bool) -> bool:
    """Given the choice, people speak first and fall back on the keypad."""
    return bool(_KEYS.search(prompt)) and (is_retry or not _SPEECH.search(prompt))


def keys_for(fact: Fact, prompt: str) -> str | None:
    """None if a keypad cannot give it."""
    words, value = " ".join(normalise(prompt)), fact.value
    if value.type is ValueType.DATE:
        keys = _date_keys(fact, prompt.lower(), words)
    elif value.type is ValueType.TIME:
        keys = value.canonical[:5].replace(":", "")
    elif value.type in (ValueType.MONEY, ValueType.NUMBER):
        keys = _amount_keys(Decimal(value.canonical), words)
    else:
        keys = re.sub(r"[ ().-]", "", fact.text).removeprefix("+1")
    return keys + "#" * bool(_TERMINATOR.search(prompt)) if re.fullmatch(r"[0-9*]+", keys) else None


def _amount_keys(amount: Decimal, words: str) -> str:
    has_cents = amount != amount.to_integral_value()
    if re.search(r"\b(cents|pence|pennies)\b", words) and "star" not in words:
        return f"{amount * 100:.0f}"
    return f"{amount:.2f}".replace(".", "*") if has_cents else f"{amount:.0f}"


def _date_keys(fact: Fact, prompt: str, words: str) -> str:
    year, month, day = fact.value.canonical.split("-")
    described = "".join(_DATE_PART.findall(prompt))
    order = [*dict.fromkeys(re.findall("[mdy]", described.replace("day", "d")))]
    if len(order) < 2 and order != ["y"]:
        order = [*("dmy" if fact.is_day_first else "mdy")]
    is_short = ("yy" in described and "yyyy" not in described) or re.search(
        r"\b6 digit|\b2 digits? (for the |of the )?year", words
    )
    parts = {"y": year[-2:] if is_short else year, "m": month, "d": day}
    return "".join(parts[part] for part in order if "?" not in parts[part])
