"""Slips of typing that give a file another meaning, or whose cause a parser's own message hides."""

import re
from typing import Any

QUOTE_IT = "Put quotes around a value that holds ': ' or starts with a symbol such as * # & ! [ or {."
NO_COMMAS = "Use a point for decimals, and no thousands comma."

_NO_BREAK_SPACE = "\xa0"
_LINE_OPENING = re.compile(r"^[ \xa0]*(?:-[ \xa0]+)*(?:[\w.=-]+:\xa0)?", re.MULTILINE)
# A single quote before a letter is an apostrophe.
_CLOSING_QUOTES = {
    "\u201c": re.compile('[\u201d"]'),
    "\u201e": re.compile("[\u201c\u201d]"),
    "\u2018": re.compile(r"\u2019(?!\w)"),
}
_TWO_NUMBERS_OR_ONE = re.compile(r"(?<![^ ,])(-?\d+),(\d+)(?![\d.])")
_TITLE = re.compile(r"(?:[ \t]*(?:#.*)?\n)*(\w[^:\n]*)\n")
_REMEDIES = {
    "\t": "Indent with spaces, not tabs.",
    _NO_BREAK_SPACE: "Replace the non-breaking space on or above this line with a plain one.",
    "```": "Remove the ``` lines.",
    **dict.fromkeys(_CLOSING_QUOTES, 'Replace the curly quotes on or above this line with straight ones (").'),
}


class _Tidied(str):
    typed: str


def tidied(text: str, typed: str) -> str:
    """The text, which remembers how it was typed, for a case that sends it so."""
    if text == typed:
        return text
    remembering = _Tidied(text)
    remembering.typed = typed
    return remembering


def untidied(value: Any) -> Any:
    return value.typed if isinstance(value, _Tidied) else value


def with_plain_indents(text: str) -> str:
    """Text from a web page has non-breaking spaces, which YAML takes for part of a key."""
    if _NO_BREAK_SPACE not in text:
        return text
    return _LINE_OPENING.sub(lambda opening: with_plain_spaces(opening[0]), text)


def with_plain_spaces(text: str) -> str:
    return text.replace(_NO_BREAK_SPACE, " ")


def without_curly_quotes(bare: str) -> str:
    """A word processor curls the quotes around a value, and to a parser they are then part of it."""
    closing = _CLOSING_QUOTES[bare[0]].search(bare, 1) if bare[:1] in _CLOSING_QUOTES else None
    return bare[1:-1] if closing and closing.end() == len(bare) else bare


def is_cut_inside_curly_quotes(bare: str, rest_of_line: str) -> bool:
    """They do not shield a comma, a colon or a #, as straight ones do."""
    closing = _CLOSING_QUOTES.get(bare[:1])
    return bool(closing and not closing.search(bare, 1) and closing.search(rest_of_line))


def comma_doubt(value: object) -> str | None:
    """Why a list without brackets cannot be split at its commas: 7,5 may be one number or two."""
    if not isinstance(value, str) or not (found := _TWO_NUMBERS_OR_ONE.search(value)):
        return None
    if ", " not in value and value.count(",") > 1:  # 20,10,5 is no number.
        return None
    return comma_remedy(found[1], found[2])


def comma_remedy(before: str, after: str) -> str:
    one = f"{before}{after}" if len(after) == 3 and before != "0" else f"{before}.{after}"
    return f'"{before},{after}" may be one number or two. Write {one}, or put a space after the comma.'


def remedy_for(text: str, line: int) -> str:
    """For a syntax error on this line, counted from 0."""
    if title := _TITLE.match(text):
        return f"Put # before the title on line {text.count(chr(10), 0, title.start(1)) + 1}."
    nearby = "\n".join(text.split("\n")[max(line - 1, 0) : line + 1])
    return next((remedy for mark, remedy in _REMEDIES.items() if mark in nearby), f"Check the indentation. {QUOTE_IT}")
