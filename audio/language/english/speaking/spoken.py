"""A whole English text as it is said."""

import re

from .numerals import say_numerals
from .shorthand import written_out
from .values import spelled

_SPELLING = re.compile(
    r"(?<![\w'@-])(?:[A-Za-z](?:-[A-Za-z])+|[A-Z](?:,? [A-Z]){2,})(?![\w'@]|-[A-Za-z]|[\w.]*@)",
)
_LETTERS_THEN_DIGITS = re.compile(r"\b[A-Z]{1,4}-?\d[A-Z\d]*\b", re.ASCII)


def spoken_form(text: str, locale: str | None = None) -> str:
    """Identifiers go digit by digit and spellings letter by letter. Amounts, counts, dates and times stay natural."""
    text = written_out(_SPELLING.sub(_spell, text), locale)
    return say_numerals(_LETTERS_THEN_DIGITS.sub(_spell, text))


def _spell(found: re.Match[str]) -> str:
    return spelled(found[0], found.string[found.end() :])
