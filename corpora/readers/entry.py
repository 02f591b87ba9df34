"""A value from a suite file that knows where it stands, so that every fault can be reported with its place."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from ...audio.support.errors import BadlineError
from .limits import MAX_PROBLEMS
from .slips import untidied

_PLAIN_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u201e", '\'\'"""', "\u200b\u200e\u200f\u2060\u00ad")
_UNREADABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffd]")
_QUOTED_CHARACTERS = 60
_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def quoted(value: object) -> str:
    """A value as a message shows it: short, and safe to print."""
    text = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(value)[:200])
    return f'"{text[:_QUOTED_CHARACTERS]}..."' if len(text) > _QUOTED_CHARACTERS else f'"{text}"'


def plain_text(text: str) -> str:
    """Free of a word processor's curly quotes, special spaces and line breaks."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN_TYPOGRAPHY).split())


@dataclass(frozen=True, order=True)
class Place:
    source: str
    unit: str
    number: int

    def __str__(self) -> str:
        return f"{self.source}, {self.unit} {self.number}"


class Problems:
    """Faults are collected, not raised, so that one reading finds them all."""

    def __init__(self, most: float = MAX_PROBLEMS) -> None:
        self._most = most
        self._found: list[tuple[Place, str]] = []

    def __len__(self) -> int:
        return len(self._found)

    def add(self, place: Place, problem: str) -> None:
        self._found.append((place, problem))
        if len(self._found) > self._most:
            self.raise_any()

    def raise_any(self) -> None:
        # A YAML alias repeats its faults at the anchor's line.
        in_order = sorted(dict.fromkeys(self._found), key=lambda found: found[0])
        lines = [f"{place}: {problem}" for place, problem in in_order]
        if lines:
            heading = [f"The suite has {len(lines)} problems:"] if len(lines) > 1 else []
            ending = ["The rest of the file was not checked."] if len(self._found) > self._most else []
            raise BadlineError("\n".join(heading + lines + ending))


@dataclass(frozen=True)
class Entry:
    """Each reading reports a value of the wrong shape, and then carries on as if it were blank."""

    value: Any
    name: str
    place: Place
    problems: Problems

    @property
    def is_blank(self) -> bool:
        return not (self.value.strip() if isinstance(self.value, str) else self.value or self.value is False)

    def report(self, problem: str) -> None:
        self.problems.add(self.place, problem)

    def holding(self, value: Any) -> "Entry":
        return Entry(value, self.name, self.place, self.problems)

    def as_typed(self) -> str:
        """The text with only its ends trimmed, for ids, paths and patterns."""
        if isinstance(self.value, list | dict):
            self.report(f"{self.name} must be text, not {quoted(self.value)}. Write one value, in quotes.")
            return ""
        text = str(self.value).lower() if isinstance(self.value, bool) else self.value or ""
        if unreadable := _UNREADABLE.search(text):
            self.report(f"{self.name} {quoted(text)} holds the damaged character {unreadable[0]!a}. Type it again.")
            return ""
        return text.strip()

    def text(self) -> str:
        return plain_text(self.as_typed())

    def exact_text(self) -> str:
        """With every character that was typed, even the spaces at its ends."""
        return untidied(self.value) if self.as_typed() and isinstance(self.value, str) else self.text()

    def limited(self, text: str, most: int) -> str:
        if len(text) > most:
            self.report(f"{self.name} {quoted(text)} has {len(text):,} characters. Shorten it to {most:,} or fewer.")
            return ""
        return text

    def count(self, most: int, least: int = 1) -> int | None:
        if not (text := self.text()):
            return None
        if (number := re.fullmatch(r"([0-9]{1,9})(\.0*)?", text)) and least <= int(number[1]) <= most:
            return int(number[1])
        self.report(f"{self.name} is {quoted(text)}. Give a whole number from {least} to {most}.")
        return None

    def quantity(self, least: float, most: float, unit: str, symbol: str) -> float | None:
        """A number that may have a decimal comma, and its unit's symbol after it."""
        if not (text := self.text()):
            return None
        number = re.fullmatch(rf"([0-9]{{1,9}}(?:[.,][0-9]{{1,2}})?) ?(?:{symbol})?", text, re.IGNORECASE)
        if number and least <= (value := float(number[1].replace(",", "."))) <= most:
            return value
        form = ", with no thousands separator and two decimals at most" if re.search(r"\d[., ]\d{3}", text) else ""
        self.report(f"{self.name} is {quoted(text)}. Give {unit}, from {least} to {most}{form}.")
        return None

    def switch(self) -> bool | None:
        if (text := self.text()) and text.lower() not in _SWITCHES:
            self.report(f"{self.name} is {quoted(text)}. Give true or false.")
        return _SWITCHES.get(text.lower())

    def items(self) -> list["Entry"]:
        """A list's items. A lone value stands for a list of one."""
        if isinstance(self.value, list):
            return [self._child(index, self.name) for index in range(len(self.value))]
        return [] if self.is_blank else [self]

    def mapping(self) -> dict[str, "Entry"]:
        if isinstance(self.value, dict):
            return {key: self._child(key, key) for key in self.value if self._is_a_name(key)}
        if not self.is_blank:
            self.report(f"{self.name} must be a mapping, not {quoted(self.value)}. Write name: value pairs.")
        return {}

    def _is_a_name(self, key: str) -> bool:
        if not (usable := bool(key.strip()) and not _UNREADABLE.search(key)):
            self.report(f"{self.name} has the blank or damaged key {quoted(key)}. Give it a name.")
        return usable

    def _child(self, key: str | int, name: str) -> "Entry":
        lines = getattr(self.value, "lines", None)  # Only YAML spreads a value over several lines.
        place = replace(self.place, number=lines[key]) if lines else self.place
        return Entry(self.value[key], name, place, self.problems)
