"""Whether a reply gives another name for a text argument than the tool got.

Most other words are only another way to describe it, as "hotel room" is for a double. So a word counts only when
something shows it to be an alternative.
"""

import re

from .tool_roles import words_of
from .transcript import ToolCall

_FROM, _TO = "from", "(?:in)?to"
_DIRECTIONS = {"from": _FROM, "source": _FROM, "origin": _FROM, "to": _TO, "destination": _TO}
_PARTIES = {"payee": _TO, "recipient": _TO, "beneficiary": _TO, "doctor": "with", "provider": "with"}
_ALTERNATIVES = (
    ("checking|chequing|current", "savings?", "brokerage|investment", "pension|retirement|ira", "mortgage|loan"),
    ("credit", "debit", "prepaid"),
    ("basic", "standard", "premium", "bronze", "silver", "gold", "platinum", "unlimited"),
    ("small", "medium", "large"),
    ("single", "double", "twin", "suite"),
    ("economy|coach", "business class"),
    ("window", "aisle"),
    ("delivery", "pickup|collection"),
)
_TITLE = r"(?:dr|doctor|mrs?|ms|miss)\b"
_PROPER_NAME = r"(?-i:[A-Z][a-z]+)"
_NO_NAME = r"(?:\w+day|today|tomorrow|(?:jan|febr)uary|march|april|may|june|july|august|\w+[mo]ber)\b"
_NO_ACCOUNT = r"(?:the|your|that|this|an?|other|new|same|main|bank|usual|right|chosen|\w+ed)\b"


def other_name(words: str, argument: str, call: ToolCall) -> str | None:
    """The words that stand where the argument's value should."""
    value = call.arguments[argument]
    if not isinstance(value, str):
        return None
    if swapped := _other_end(words, argument, call):
        return swapped
    if _stems(words) & _stems(value) - _stems(argument):
        return None
    known = _stems(" ".join(map(str, call.arguments.values())))
    found = (one for rival in _rivals(argument, value) for one in re.finditer(rival, words, re.IGNORECASE))
    return next((one[0] for one in found if not _stems(one["name"]) & known), None)


def _rivals(argument: str, value: str) -> list[str]:
    """Patterns for another of its kind, such as "brokerage" for savings, or "to Alice" for the payee Bob."""
    named, plain = words_of(argument), " ".join(words_of(value))
    direction = next((_DIRECTIONS[word] for word in named if word in _DIRECTIONS), None)
    lead = rf"\b{direction} (?:your |the )?" if direction else r"(?<!from )(?<!from the )(?<!from your )\b"
    rivals = [
        rf"{lead}(?P<name>{'|'.join(others)})\b"
        for kinds in _ALTERNATIVES
        if (others := [kind for kind in kinds if not re.search(rf"\b({kind})\b", plain)]) and len(others) < len(kinds)
    ]
    if direction and re.fullmatch(r"[a-z]{4,}( account)?", plain) and "account" in named:
        own = next((kind for kind in _ALTERNATIVES[0] if re.match(kind, plain)), plain)
        rivals.append(rf"{lead}(?!{_NO_ACCOUNT}|{own})(?P<name>[a-z]+) account\b")
    party = direction or next((_PARTIES[word] for word in named if word in _PARTIES), None)
    if party and not rivals and re.match(_PROPER_NAME, value):
        rivals.append(rf"\b{party} (?:{_TITLE}\.? )?(?!{_TITLE}|{_NO_NAME})(?P<name>{_PROPER_NAME})")
    return rivals


def _other_end(words: str, argument: str, call: ToolCall) -> str | None:
    """As in "from savings", when savings is where the tool sent it."""
    direction = next((_DIRECTIONS[word] for word in words_of(argument) if word in _DIRECTIONS), None)
    for name, value in call.arguments.items():
        is_opposite = any(_DIRECTIONS.get(word, direction) != direction for word in words_of(name))
        if not (direction and is_opposite and isinstance(value, str)) or value in ("", call.arguments[argument]):
            continue
        if found := re.search(rf"\b{direction} (your |the )?{re.escape(value)}\b", words, re.IGNORECASE):
            return found[0]
    return None


def _stems(text: str) -> set[str]:
    """So short that "Rob" is "Robert"."""
    return {word[:3] for word in words_of(text) if not re.fullmatch(_TITLE, word)}
