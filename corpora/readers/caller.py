"""Read what a caller knows and wants, and how it behaves."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args

from ...audio.support.errors import suggest
from ..case import AFTERWARDS, CONFIRMATION, Habit
from .entry import Entry, quoted
from .expectations import from_json, value_of
from .fields import Fields
from .limits import MAX_FACT_CHARACTERS, MAX_FACTS, MAX_PATIENCE
from .names import FACT_PREFIX, fact_name, standard_name

_HABITS: tuple[str, ...] = get_args(Habit)
# What an export adds, and a caller would read out: midnight after a date, seconds after a time, .0 after an id.
_PADDED = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ]00:00(?::00(?:\.0+)?)?Z?|((?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d):00|(\d{4,})\.0"
)


def gives_facts(row: Iterable[tuple[str, Any]]) -> bool:
    """Whether any of these names and values can only be meant as a fact."""
    names = ((standard_name(written), value) for written, value in row)
    return any(name.startswith(FACT_PREFIX) or (name == "facts" and _is_mapping(value)) for name, value in names)


def _is_mapping(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, str) and value.lstrip().startswith("{"))


def read_caller(fields: Fields, is_exported: bool) -> dict[str, Any]:
    """An export has a blank for each fact that a row lacks."""
    facts = {name: value for name, entry in _fact_entries(fields).items() if (value := _fact(entry, is_exported))}
    if len(facts) > MAX_FACTS:
        fields.entry.report(f"there are {len(facts)} facts, over the limit of {MAX_FACTS}. Keep those of one call.")
    prose, habit = {name: fields[name].text() for name in ("goal", "persona")}, _habits(fields["habit"])
    if habit and any(prose.values()):
        fields["habit"].report('a habit is for the listening caller. Describe an LLM caller under "persona".')
    lines = {name: _lines_by_fact(fields[name]) for name in ("asked_by", "instead")}
    if unknown := lines["instead"].keys() - (known := {*facts, CONFIRMATION, AFTERWARDS}):
        fields["instead"].report(f"there is no fact called {quoted(min(unknown))}. {suggest(min(unknown), known)}")
    return prose | lines | {"facts": facts, "habit": habit, "patience": fields["patience"].count(MAX_PATIENCE, 0)}


def _lines_by_fact(entry: Entry) -> dict[str, tuple[str, ...]]:
    return {
        fact_name(name): tuple(filter(None, (line.text() for line in lines.items())))
        for name, lines in entry.mapping().items()
    }


def _fact_entries(fields: Fields) -> dict[str, Entry]:
    nested = (pair for item in from_json(fields["facts"]).items() for pair in item.mapping().items())
    entries: dict[str, Entry] = {}
    for written, entry in (*nested, *fields.with_prefix(FACT_PREFIX).items()):
        if not re.search(r"[^\W_]", name := fact_name(written)) or len(name) > MAX_FACT_CHARACTERS:
            entry.report(f"{quoted(entry.name)} cannot name a fact. Use a few words, such as account number.")
        elif name in entries and not (entry.is_blank or entries[name].is_blank):
            entry.report(f"the fact {quoted(name)} is given twice. Keep one.")
        elif name not in entries or entries[name].is_blank:
            entries[name] = replace(entry, name=f"the fact {quoted(name)}")
    return entries


def _fact(entry: Entry, is_exported: bool) -> str:
    if entry.is_blank:
        if not is_exported:
            entry.report(f"{entry.name} is blank. Delete it, or give a value, in quotes if it starts with #.")
        return ""
    if any(isinstance(item.value, dict) for item in entry.items()):
        entry.report(f"{entry.name} is a mapping. Give it as it is said, or make each part a fact of its own.")
        return ""
    value = entry.limited(value_of(entry), MAX_FACT_CHARACTERS)
    if value and not any(map(str.isalnum, value)):
        entry.report(f"{entry.name} is {quoted(value)}, which cannot be said. Give a value, or leave the fact out.")
    padded = _PADDED.fullmatch(value)
    return padded[padded.lastindex or 0] if padded else value


def _habits(entry: Entry) -> tuple[str, ...]:
    written = (item.text().lower() for item in from_json(entry).items())
    given = [name for text in written for name in re.split(r"[,;.|+&/ ]+", text) if name not in ("", "and", "none")]
    for name in given:
        if name not in _HABITS:
            entry.report(f"there is no habit called {quoted(name)}. {suggest(name[:100], _HABITS)}")
    if {"terse", "chatty"} <= {*given}:
        entry.report("a caller cannot be both terse and chatty. Keep one.")
    return tuple(habit for habit in _HABITS if habit in given)
