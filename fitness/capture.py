"""Which of a caller's facts an agent captured at the first try."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..audio.language import ValueType
from ..corpora.case import Case, Line, Response
from .rules import Rules, label_key
from .text.values import same_value
from .transcript import Exchange, is_filled

Place = tuple[str | None, str]
"""A tool and its argument, or None and a slot."""


def captured(
    case: Case, lines: Mapping[str, Line], exchanges: Sequence[Exchange], rules: Rules, lost_at: str | None
) -> dict[str, bool]:
    """For each fact that was given. One that was said again, corrected, or taken wrongly was not captured.

    Nor was one in the line at which the call was lost. One that the caller changed on purpose is left out.
    """
    given = {name: line for name, line in lines.items() if isinstance(line, Response)}
    times = Counter(fact for line in given.values() for fact in line.facts)
    changed = {fact for line in given.values() if line.move == "change" for fact in line.facts}
    missed = {fact for name, line in given.items() if line.move == "correct" or name == lost_at for fact in line.facts}
    return {
        fact: count == 1 and fact not in missed and not _taken_wrongly(fact, case, exchanges, rules)
        for fact, count in times.items()
        if fact in case.facts and fact not in changed
    }


def _taken_wrongly(fact: str, case: Case, exchanges: Sequence[Exchange], rules: Rules) -> bool:
    """Where the case expects its value, or else in a slot or an argument of its own name."""
    value, expected = case.facts[fact], list(_expected(case))
    places = {place for place, wanted in expected if same_value(wanted, value, place[1], rules.values)}
    # An agent may put words such as "next Friday" in a form of its own.
    is_typed = rules.values.read(value, fact).type is not ValueType.TEXT
    for place, taken in _taken(exchanges):
        if place in places or (is_typed and label_key(place[1]) == label_key(fact)):
            right = [wanted for where, wanted in expected if where == place] or [value]
            if not any(same_value(wanted, taken, place[1], rules.values) for wanted in right):
                return True
    return False


def _expected(case: Case) -> Iterator[tuple[Place, str]]:
    for expect in case.expectations:
        yield from (((None, name), value) for name, value in expect.slots.items())
        yield from (((tool.name, name), value) for tool in expect.tool_calls for name, value in tool.arguments.items())


def _taken(exchanges: Sequence[Exchange]) -> Iterator[tuple[Place, object]]:
    """Every argument, and each slot as it stood at the end."""
    replies = [exchange.reply for exchange in exchanges]
    slots = {name: value for reply in replies for name, value in (reply.slots or {}).items() if is_filled(value)}
    yield from (((None, name), value) for name, value in slots.items())
    for call in (call for reply in replies for call in reply.tool_calls or ()):
        yield from (((call.name, name), value) for name, value in call.arguments.items() if is_filled(value))
