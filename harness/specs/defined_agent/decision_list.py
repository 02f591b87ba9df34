"""Learning a request's rules from the values of its tests.

Each next rule covers as many of the tests that are left as it can, and all of those must end alike. A rule that the
file already has goes first, so that what is right stays as it was written.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ....corpora.specs.parts import Comparison, Value
from ...demo_agents.definition import Rule
from .demands import Course

BEAM = 40
"""How many sets of comparisons are taken a step further."""

Point = tuple[Mapping[str, Value], Course]
Conditions = tuple[Comparison, ...]


def learn_rules(
    points: list[Point], usual: Course | None, given: Sequence[Rule], leads_to: Callable[[Rule, Course], bool]
) -> list[tuple[Rule, Course]] | None:
    """Those for every course but the usual one. None if the same values must end in two ways."""
    learnt, comparisons = [], list(_comparisons(points))
    while others := list(dict.fromkeys(course for _, course in points if course != usual)):
        fitting = [
            (rule, course)
            for course in others
            for rule in given
            if leads_to(rule, course) and {end for _, end in covered(rule, points)} == {course}
        ] or [(_rule(found), course) for course in others if (found := _widest(points, course, comparisons))]
        if not fitting:
            return None
        rule, course = max(fitting, key=lambda pair: (-len(pair[0].slots), len(covered(pair[0], points))))
        learnt.append((rule, course))
        points = [point for point in points if not covered(rule, [point])]
    return learnt


def covered(rule: Rule, points: Sequence[Point]) -> list[Point]:
    return [point for point in points if rule.slots <= point[0].keys() and rule.applies(point[0])]


def _widest(points: Sequence[Point], course: Course, comparisons: Sequence[Comparison]) -> Conditions | None:
    """The comparisons that hold for most tests of this course and for no other. A set of tests is a mask of bits."""
    wanted = sum(1 << at for at, (_, end) in enumerate(points) if end == course)
    masks = [
        (one, sum(1 << at for at, (values, _) in enumerate(points) if one.holds(values[one.slot])))
        for one in comparisons
    ]
    beam: dict[int, Conditions] = {(1 << len(points)) - 1: ()}
    best: tuple[int, Conditions | None] = 0, None
    while beam:
        narrower: dict[int, Conditions] = {}
        for held, conditions in beam.items():
            for one, mask in masks:
                left = held & mask
                if (left & wanted).bit_count() > best[0] and (left & ~wanted != held & ~wanted or not left & ~wanted):
                    narrower.setdefault(left, (*conditions, one))
        for held, conditions in narrower.items():
            if not held & ~wanted and held.bit_count() > best[0]:
                best = held.bit_count(), conditions
        ranked = sorted(narrower, key=lambda held: (-(held & wanted).bit_count(), held.bit_count()))
        beam = {held: narrower[held] for held in [held for held in ranked if held & ~wanted][:BEAM]}
    return best[1]


def _rule(conditions: Conditions) -> Rule:
    *others, last = sorted(conditions, key=lambda one: one.equals is None)
    when = {one.slot: one.equals for one in others if one.equals is not None}
    return Rule(**last.model_dump(), when=when, also=tuple(one for one in others if one.equals is None), reply="-")


def _comparisons(points: Sequence[Point]) -> Iterator[Comparison]:
    """A limit lies between two tested values, and is taken to be the rounder of them.

    The closest pairs come first, and so win a tie: tests come in pairs on the two sides of each real limit.
    """
    for slot, first in points[0][0].items():
        seen = sorted({values[slot] for values, _ in points}, key=str if isinstance(first, str) else float)
        pairs = [] if isinstance(first, str) else list(pairwise(map(float, seen)))
        for low, high in sorted(pairs, key=lambda pair: pair[1] - pair[0]):
            sides: tuple[dict[str, Any], ...] = ({"above": low}, {"at_most": low})
            if _roundness(high) > _roundness(low):
                sides = ({"at_least": high}, {"below": high})
            yield from (Comparison(slot=slot, **side) for side in sides)
        yield from (Comparison(slot=slot, equals=str(value)) for value in seen)


def _roundness(number: float) -> int:
    return sum(number % unit == 0 for unit in (1, 5, 10, 100))
