"""Edits to how a request ends: its tool, and the rules that refuse, hand off or divert.

Rules are learnt as a decision list. Each next rule covers as many of the tests that are left as it can, and all of
those must end alike. A rule that the file already has goes first, so that what is right stays as it was written.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from ....corpora.specs.parts import Value, plain_number
from ...demo_agents.definition import Intent, Rule
from .demands import Course, Demand
from .draft import Change, Draft
from .replies import reply_for

MOST_OTHER_SLOTS = 2
"""In the `when` of a rule."""

Point = tuple[Mapping[str, Value], Course]


def courses(draft: Draft, failures: Sequence[Demand], demands: Sequence[Demand]) -> Iterator[Change]:
    request = failures[0].request
    intent, keys = draft.definition.intents[request], ("intents", request)
    points: list[Point] = [
        (one.values, one.course) for one in demands if one.request == request and not one.is_about_a_policy
    ]
    if intent.role or all(_leads_to(intent.deciding_rule(values) or intent, course) for values, course in points):
        return
    counts = Counter(course for _, course in points)
    usual = max(counts, key=lambda one: (not one.hands_off, one.tool == intent.tool, bool(one.tool), counts[one]))
    edited = draft  # It may be no valid definition, so only `draft` is read.
    if (usual.hands_off, usual.tool) != (intent.hand_off, intent.tool):
        edited = draft.setting((*keys, "tool"), usual.tool).setting((*keys, "reply"), reply_for(usual, draft))
        edited = edited.setting((*keys, "hand_off"), "true" if usual.hands_off else None)
    if (learnt := _decision_list(points, usual, intent.rules)) is None:
        return
    rules = [
        draft.at(*keys, "rules", intent.rules.index(rule))
        if rule in intent.rules
        else _written(rule, course, intent, draft)
        for rule, course in learnt
    ]
    new = [_in_words(rule) for rule, _ in learnt if rule not in intent.rules]
    ending = "hand off" if usual.hands_off else f"call {usual.tool}" if usual.tool else "answer"
    yield (
        f"In {request}, {'; '.join(new) or ending + ' unless a tested rule applies'}.",
        edited.setting((*keys, "rules"), rules or None),
    )


def _leads_to(way: Rule | Intent, course: Course) -> bool:
    hands_off = way.action == "handoff" if isinstance(way, Rule) else way.hand_off
    return (hands_off, way.tool) == (course.hands_off, course.tool)


def _decision_list(points: list[Point], usual: Course, given: Sequence[Rule]) -> list[tuple[Rule, Course]] | None:
    learnt = []
    untested = [(rule, usual) for rule in given if not _covered(rule, points)]
    while any(course != usual for _, course in points):
        fitting = []
        for rule in (*given, *_candidates(points)):
            covered = _covered(rule, points)
            if len(ends := {course for _, course in covered}) == 1 and usual not in ends:
                course = ends.pop()
                is_given = rule in given and _leads_to(rule, course)
                fitting.append(((is_given, len(covered), -len(rule.when)), rule, course))
        if not fitting:
            return None
        _, rule, course = max(fitting, key=lambda found: found[0])
        action = "handoff" if course.hands_off else "divert" if course.tool else "refuse"
        learnt.append((rule.model_copy(update={"action": action, "tool": course.tool}), course))
        points = [point for point in points if not _covered(rule, [point])]
    return learnt + untested


def _covered(rule: Rule, points: Sequence[Point]) -> list[Point]:
    return [point for point in points if rule.slots <= point[0].keys() and rule.applies(point[0])]


def _candidates(points: Sequence[Point]) -> Iterator[Rule]:
    names = list(points[0][0])
    words = [name for name in names if isinstance(points[0][0][name], str)]
    for slot in names:
        others = [name for name in words if name != slot]
        for fixed in (group for size in range(MOST_OTHER_SLOTS + 1) for group in combinations(others, size)):
            for setting in dict.fromkeys(tuple(values[name] for name in fixed) for values, _ in points):
                seen = {values[slot] for values, _ in points if tuple(values[name] for name in fixed) == setting}
                for comparison in _comparisons(sorted(seen, key=str) if slot in words else sorted(seen, key=float)):
                    when = dict(zip(fixed, map(str, setting), strict=True))
                    yield Rule(slot=slot, when=when, reply="-", **comparison)


def _comparisons(seen: Sequence[Value]) -> Iterator[dict[str, Any]]:
    """A limit lies between two tested values, and is taken to be the rounder of them."""
    for low, high in () if isinstance(seen[0], str) else pairwise(seen):
        if _roundness(high) > _roundness(low):
            yield from ({"at_least": high}, {"below": high})
        else:
            yield from ({"above": low}, {"at_most": low})
    yield from ({"equals": str(value)} for value in seen)


def _roundness(number: Value) -> int:
    return sum(float(number) % unit == 0 for unit in (1, 5, 10, 100))


def _written(rule: Rule, course: Course, intent: Intent, draft: Draft) -> dict[str, Any]:
    """A rule that replaces one with another limit keeps its reply, with the new figure in it."""
    reply = reply_for(course, draft)
    for old in intent.rules:
        if (old.slot, old.when, old.action, old.tool) == (rule.slot, rule.when, rule.action, rule.tool):
            reply = old.reply
            for before, after in zip(old.limits.values(), rule.limits.values(), strict=False):
                figures = "|".join(re.escape(f"{plain_number(before):{form}}") for form in (",", ""))
                reply = re.sub(rf"(?<![\d,.])(?:{figures})(?![,.]?\d)", f"{plain_number(after):,}", reply)
    limits = {name: str(plain_number(limit)) for name, limit in rule.limits.items()}
    return rule.model_dump(exclude_defaults=True) | limits | {"reply": reply}


def _in_words(rule: Rule) -> str:
    conditions = [*(f"{name} is {value}" for name, value in rule.when.items()), str(rule)]
    action = {"refuse": "refuse", "handoff": "hand off", "divert": f"call {rule.tool}"}[rule.action]
    return f"{action} if {' and '.join(conditions)}"
