"""Auditing a test that expects an ending, by the lines that its caller came to say."""

from collections.abc import Sequence
from contextlib import suppress

from ....corpora.case import Case
from ...records.results import Result
from .boundaries import Key, policy_sides
from .lines import LineReader, Undefined
from .source import Source
from .validity import check_figures
from .walk import Behaviour, Demand, Walk


def sides_of_whole_call(source: Source, reader: LineReader, case: Case, result: Result) -> list[tuple[Key, bool]]:
    """Raises `Undefined` for a test that is not explicitly valid."""
    lines, replies = [turn.keys or turn.text for turn in result.turns], [turn.reply or "" for turn in result.turns]
    demands = _to_the_end(Walk(source, reader), lines, replies)
    last = demands[-1]
    if last.is_vague and case.ending != "not accepted":
        raise Undefined("the source does not say whether the agent gives up after so many failed answers")
    if not any(case.ending in _endings(one) for one in last.allowed):
        raise Undefined(f"the source requires {last}, but the test expects the request to be {case.ending}")
    check_figures(case.expect, source, last, lines)
    sides = [side for demand in demands for side in policy_sides(demand)]
    for branch, holds in last.route:
        with suppress(Undefined):
            flipped = _to_the_end(Walk(source, reader, (branch, last.values)), lines, replies)[-1]
            if case.ending != "not accepted" and {*last.allowed} != {*flipped.allowed}:
                sides.append((("condition", last.request.name, branch), holds))
    return list(dict.fromkeys(sides))


def _to_the_end(walk: Walk, lines: Sequence[str], replies: Sequence[str]) -> list[Demand]:
    """An agent at fault may have led the caller on past the point where the source ends the request."""
    demands: list[Demand] = []
    for demand in walk.each_demand(lines, replies):
        demands.append(demand)
        if all(one.kind in ("leaf", "decline") for one in demand.allowed):
            break
    return demands


def _endings(behaviour: Behaviour) -> tuple[str, ...]:
    if not (leaf := behaviour.leaf):
        if behaviour.kind == "confirm":  # The caller hung up there, or the agent ended the call too soon.
            return "not accepted", "accepted"
        return ("not accepted", "refused") if behaviour.kind in ("reject", "decline") else ("not accepted",)
    if leaf.is_served:
        return "accepted", "answered"
    return "not accepted", "answered", "handed off" if leaf.decision == "handoff" else "refused"
