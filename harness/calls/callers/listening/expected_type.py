"""The type of value that a question plainly wants."""

import re

from .....audio.language.english.names import is_about_birth
from .....fitness.text.values import normalise
from .facts import SECRET, Fact

_EXPECTED = {
    "date": r"\b(what|which|the|a) (\w+ )?(date|day)\b|^date\b",
    "time": r"\b(what|which|the|a) (\w+ )?time\b|^time\b",
    "money": r"\bhow much\b|\b(amount|sum|value|cost|price|dollars)\b",
    "number": r"\bhow (many|old|long)\b|\bnumber of\b|\b(age|length|quantity)\b",
    "address": r"\bstreet\b|(?<!email )(?<!e-mail )\baddress\b",
    "place": r"\b(where|town|city|port|location)\b",
    "start": r"\bwhere\b.*\bfrom$|^from where\b",
}
_IDENTIFIER = re.compile(
    r"\b((?<!house )number(?! of\b)|code|reference|id|pin|passcode|digits?|figures)\b", re.IGNORECASE
)
_PERSONAL = re.compile(r"phone|mobile|cell|call|contact|zip|post", re.IGNORECASE)
_LENGTH = re.compile(r"(?<!last )(?<!final )(?<!1st )\b(\d\d?) (?:digit|figure)")


def is_of_type(clause: str, fact: Fact) -> bool:
    if wanted := {kind for kind, pattern in _EXPECTED.items() if re.search(pattern, clause.lower())}:
        kind = "number" if fact.is_quantity else fact.kind
        return wanted <= {kind, *fact.senses} and is_about_birth(fact.english_name) == is_about_birth(clause)
    if not (wants_identifier(clause) and fact.is_identifier and has_length(clause, fact)):
        return False
    is_personal = _PERSONAL.search(f"{clause} {fact.label}")
    return not is_personal and fact.is_secret == bool(SECRET.search(clause))


def wants_identifier(clause: str) -> bool:
    return bool(_IDENTIFIER.search(clause))


def length_asked(clause: str) -> int | None:
    """In digits."""
    return int(found[1]) if (found := _LENGTH.search(" ".join(normalise(clause)))) else None


def has_length(clause: str, fact: Fact) -> bool:
    """False if it asks for so many digits, and the fact has another number of them."""
    if not (length := length_asked(clause)) or not fact.is_identifier:
        return True
    digits = len(re.sub(r"\W", "", fact.text))
    return digits == length or (fact.kind == "phone" and digits > length)
