"""What the readers of each type share: one text's lexemes and numbers, and a locale's conventions."""

import re
from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

from ..lexemes import lexemes_of
from ..locales import Conventions
from ..value import Value, ValueType
from .number_words import JOINERS, NumberReader

DIGIT_JOINERS = JOINERS - {"/", ":"}
"""A slash or a colon makes a date, a time or a fraction, which is more than its digits."""


class Found(NamedTuple):
    value: Value
    end: int
    """The index of the first lexeme after it."""


class Scanner(NumberReader):
    def __init__(
        self, text: str, conventions: Conventions, joiners: Collection[str] = DIGIT_JOINERS, *, is_whole: bool = False
    ) -> None:
        super().__init__(text, lexemes_of(text, decimal_comma=bool(conventions.decimal_comma)), joiners=joiners)
        self.conventions = conventions
        self.is_whole = is_whole
        """The text is known to be one value of the type being read, so forms that prose makes doubtful count too."""
        self._starts = [lexeme.start for lexeme in self.lexemes]

    def match(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        return pattern.match(self.text, self._starts[at]) if at < len(self._starts) else None

    def index_at(self, offset: int) -> int:
        """The first lexeme that starts at or after a character."""
        return bisect_left(self._starts, offset)

    def found(
        self,
        type: ValueType,
        canonical: str,
        at: int,
        end: int,
        *,
        currency: str | None = None,
        other: str | None = None,
        margins: tuple[int, int] = (0, 0),
    ) -> Found:
        """The margins take in signs that are no lexemes, such as the plus of `+44` or `B+`."""
        start, stop = self.lexemes[at].start - margins[0], self.lexemes[end - 1].end + margins[1]
        other = None if other == canonical else other
        return Found(Value(type, canonical, self.text[start:stop], start, stop, currency, other), end)

    def small_number(self, at: int) -> tuple[int, int] | None:
        """A whole number under 100, in words or figures, and its end."""
        number = self.below_hundred(at)
        is_small = number and len(self.word(at)) < (3 if self.word(at)[0].isdecimal() else 10)
        return (int(number.text), number.end) if number and is_small and number.text.isdecimal() else None
