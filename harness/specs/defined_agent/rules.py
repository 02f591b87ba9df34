"""Edits to how a request ends: its tool, and the rules that refuse, hand off or divert."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ....corpora.specs.parts import PLACEHOLDER, plain_number
from ...demo_agents.definition import Intent, Rule
from .decision_list import Point, covered, learn_rules
from .demands import Course, Demand
from .draft import Change, Draft
from .replies import holds_phrases, reply_for


def courses(draft: Draft, failures: Sequence[Demand], demands: Sequence[Demand]) -> Iterator[Change]:
    request = failures[0].request
    intent, keys = draft.definition.intents[request], ("intents", request)
    points: list[Point] = [
        (one.values, one.course) for one in demands if one.request == request and not one.is_about_a_policy
    ]
    ways = [(intent.deciding_rule(values) or intent, course) for values, course in points]
    is_parted = len({id(way) for way, _ in ways}) == len({(id(way), course) for way, course in ways})
    if intent.role or (is_parted and all(_leads_to(way, course) for way, course in ways)):
        return
    ends = Counter(course for _, course in points)
    usual, edited = _usual(ends, intent), draft  # `edited` may be no valid definition, so only `draft` is read.
    if not usual:
        edited = draft.setting((*keys, "hand_off"), None)
    elif not _leads_to(intent, usual) or any(_is_meant_for(intent.reply, other, usual) for other in ends):
        edited = draft.setting((*keys, "tool"), usual.tool).setting((*keys, "reply"), reply_for(usual, draft))
        edited = edited.setting((*keys, "hand_off"), "true" if usual.hands_off else None)
    if (learnt := learn_rules(points, usual, intent.rules, _leads_to)) is None:
        return
    rules, new = [], []
    for found, course in learnt:
        rule = found.model_copy(update={"action": course.action, "tool": course.tool})
        if rule in intent.rules:
            rules.append(draft.at(*keys, "rules", intent.rules.index(rule)))
        else:
            rules.append(_written(rule, course, list(ends), intent, draft))
            new.append(f"{_verb(course)} if {rule.in_words}")
    rules += [draft.at(*keys, "rules", at) for at, rule in enumerate(intent.rules) if not covered(rule, points)]
    otherwise = f"{_verb(usual) if usual else 'hand off'} unless a tested rule applies"
    yield f"In {request}, {'; '.join(new) or otherwise}.", edited.setting((*keys, "rules"), rules or None)


def _usual(ends: Counter[Course], intent: Intent) -> Course | None:
    """How the request ends if no rule applies. An intent that hands off asks for nothing, so that may need rules."""
    usual = max(
        ends,
        key=lambda one: (
            one.is_served,
            not one.hands_off,
            one.tool == intent.tool,
            bool(one.tool),
            holds_phrases(intent.reply, one),
            ends[one],
        ),
    )
    needs_values = len(ends) > 1 or PLACEHOLDER.search(" ".join(usual.says))
    return None if usual.hands_off and needs_values else usual


def _leads_to(way: Rule | Intent, course: Course) -> bool:
    is_right = way.action == course.action if isinstance(way, Rule) else way.hand_off == course.hands_off
    return is_right and way.tool == course.tool


def _is_meant_for(reply: str, other: Course, own: Course) -> bool:
    return bool(other.says) and holds_phrases(reply, other) and not holds_phrases(reply, own)


def _written(rule: Rule, course: Course, others: Sequence[Course], intent: Intent, draft: Draft) -> dict[str, Any]:
    """A rule that replaces one with another limit keeps its reply, with the new figure in it."""
    reply = reply_for(course, draft)
    for old in intent.rules:
        is_alike = (old.slots, old.when, old.action, old.tool) == (rule.slots, rule.when, rule.action, rule.tool)
        if is_alike and not any(_is_meant_for(old.reply, other, course) for other in others):
            reply = old.reply
            for before, after in zip(old.limits.values(), rule.limits.values(), strict=False):
                figures = "|".join(re.escape(f"{plain_number(before):{form}}") for form in (",", ""))
                reply = re.sub(rf"(?<![\d,.])(?:{figures})(?![,.]?\d)", f"{plain_number(after):,}", reply)
    written, *also = (
        one.model_dump(exclude_defaults=True) | {name: str(plain_number(limit)) for name, limit in one.limits.items()}
        for one in (rule, *rule.also)
    )
    return written | ({"also": also} if also else {}) | {"reply": reply}


def _verb(course: Course) -> str:
    if course.hands_off:
        return "hand off"
    return f"call {course.tool}" if course.tool else "answer" if course.is_served else "refuse"
