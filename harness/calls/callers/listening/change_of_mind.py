"""The value that a caller who changes their mind gives first."""

from datetime import date, timedelta
from decimal import Decimal

from .....audio.language import ValueType
from .....audio.language.english.names import is_about_birth
from .facts import Fact


def first_thought(fact: Fact) -> Fact | None:
    """Near the real one, so that the agent has no cause to refuse it. None for a fact that is nobody's to choose."""
    canonical = fact.value.canonical
    if fact.value.type is ValueType.MONEY and (amount := Decimal(canonical)) > 2:
        lower = int(amount * Decimal("0.8"))
        sign = fact.text[0] if fact.text[0] in "$£€" else ""
        return fact.holding(f"{sign}{lower}" if sign else f"{lower} {fact.value.currency or ''}".strip())
    if fact.value.type is ValueType.NUMBER and canonical.isdecimal() and int(canonical) < 1000:
        return fact.holding(str(int(canonical) + (-1 if int(canonical) > 2 else 1)))
    if fact.value.type is ValueType.TIME and not fact.value.other:
        hour = int(canonical[:2])
        return fact.holding(f"{hour + (1 if hour < 12 else -1):02}{canonical[2:5]}")
    if fact.value.type is ValueType.DATE and not is_about_birth(fact.english_name) and "?" not in canonical[4:]:
        has_year = "?" not in canonical
        later = date.fromisoformat(canonical if has_year else f"2000{canonical[4:]}") + timedelta(weeks=1)
        return fact.holding(later.isoformat() if has_year else f"{later:%B} {later.day}")
    return None
