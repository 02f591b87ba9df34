"""Read what a listening caller knows, and how it behaves."""

import re
from typing import Any, get_args

from ...audio.support.errors import suggest
from ..case import Habit
from .entry import Entry, quoted
from .expectations import named_values
from .fields import Fields
from .limits import MAX_PATIENCE

_HABITS: tuple[str, ...] = get_args(Habit)


def read_caller(fields: Fields) -> dict[str, Any]:
    return {
        "facts": named_values(fields, "facts"),
        "habit": _habits(fields["habit"]),
        "patience": fields["patience"].count(MAX_PATIENCE),
    }


def _habits(entry: Entry) -> tuple[str, ...]:
    given = [name for item in entry.items() for name in re.split(r" ?[,;|] ?", item.text().lower()) if name]
    for name in given:
        if name not in _HABITS:
            entry.report(f"there is no habit called {quoted(name)}. {suggest(name[:100], _HABITS)}")
    if {"terse", "chatty"} <= {*given}:
        entry.report("a caller cannot be both terse and chatty. Keep one.")
    return tuple(habit for habit in _HABITS if habit in given)
