"""A value as it was found in a text, and the types that one can have."""

from dataclasses import dataclass
from enum import StrEnum


class ValueType(StrEnum):
    DATE = "date"
    TIME = "time"
    MONEY = "money"
    NUMBER = "number"
    ORDINAL = "ordinal"
    DIGITS = "digits"
    CODE = "code"
    PHONE = "phone"
    EMAIL = "email"
    ADDRESS = "address"
    LIST = "list"
    TEXT = "text"


@dataclass(frozen=True)
class Value:
    type: ValueType
    canonical: str
    """One spelling for each value: `1980-01-13`, `18:45`, `85.2`, `AB123`. A date has `?` for what was left out."""
    written: str
    start: int
    end: int
    currency: str | None = None
    """An ISO 4217 code, or the sign itself if it has no code here."""
    other: str | None = None
    """The second reading of `03/04/1980` or `1.500 €` with no locale, or of `6:45` with no am or pm."""
    weekday: int | None = None
    """Where a date names one. Monday is 0."""

    @property
    def readings(self) -> tuple[str, ...]:
        return (self.canonical, self.other) if self.other else (self.canonical,)
