"""How the replies in a span of a call fall short of one expectation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..corpora.case import Case, Expectation, ExpectedTool, Line
from .rules import (
    Rules,
    hands_off,
    has_intent,
    intent_of,
    label_key,
    means_handoff,
    means_no_intent,
    means_short_answer,
    reprompts,
)
from .text.expected_values import serial_date_advice
from .text.resemblance import likeness
from .text.values import ValueRules, contains_phrase, same_value
from .transcript import Exchange, Reply, ToolCall


@dataclass(frozen=True)
class Finding:
    kind: Literal["wrong", "no_intent", "missing", "stray_tool"]
    """A stray tool ran in place of an expected one. Whether that is wrong depends on how the call ended."""
    reason: str
    fault: str
    at: tuple[float, float] | None = None
    """When it happened, for a fault of timing."""


@dataclass(frozen=True)
class Span:
    """An expectation, and the exchanges that it is judged on."""

    expect: Expectation
    exchanges: Sequence[Exchange]
    turn: int | None
    """None for the whole call."""

    @property
    def replies(self) -> list[Reply]:
        return [exchange.reply for exchange in self.exchanges]

    def replies_to_requests(self, rules: Rules) -> list[Reply]:
        """Leaves out what the agent made of a later yes, no or number, which says nothing about the request."""
        first, *later = self.replies
        return [first, *(reply for reply in later if not means_short_answer(intent_of(reply, rules)))]


def findings_in(span: Span, case: Case, rules: Rules) -> list[Finding]:
    calls = [call for reply in span.replies for call in reply.tool_calls or ()]
    forbidden = [
        Finding("wrong", f'called the forbidden tool "{call.name}"', f"tool {call.name}")
        for call in calls
        if call.name in span.expect.forbidden_tools
    ]
    return [
        *forbidden,
        *_intent(span, case, rules),
        *_slots(span, rules),
        *_tools(span, case, calls, rules.values),
        *_phrases(span, rules),
        *_meaning(span, rules),
    ]


def actions_on_silence(exchanges: Sequence[Exchange], lines: Mapping[str, Line], rules: Rules) -> Iterator[Finding]:
    """Whatever the agent did in answer to a line in which nothing was said."""
    silent = {name for name, line in lines.items() if line.silence_seconds}
    for reply in (exchange.reply for exchange in exchanges if exchange.line in silent):
        intent = intent_of(reply, rules)
        if not (means_no_intent(intent) or means_handoff(intent)):
            yield Finding("wrong", f'nothing was said, but the agent gave intent "{intent}"', f"intent {intent}")
        for call in reply.tool_calls or ():
            yield Finding("wrong", f'nothing was said, but the agent called "{call.name}"', f"tool {call.name}")


def _intent(span: Span, case: Case, rules: Rules) -> Iterator[Finding]:
    if not (expected := span.expect.intent) or any(has_intent(reply, expected, rules) for reply in span.replies):
        return
    # Over a whole call, the intents that single turns ask for are no contradiction.
    asked_for = {label_key(turn.expect.intent) for turn in case.turns if span.turn is None}
    given = [intent_of(reply, rules) for reply in span.replies_to_requests(rules)]
    others = [intent for intent in given if not means_no_intent(intent) and label_key(intent) not in asked_for]
    if real := next((intent for intent in others if not means_handoff(intent)), None):
        yield Finding("wrong", f'expected intent "{expected}", got "{real}"', f"intent {real}")
    elif others:
        yield Finding("missing", f'expected intent "{expected}", got "{others[0]}"', f"no intent {expected}")
    elif not means_no_intent(expected):
        kind = "no_intent" if any(map(means_no_intent, given)) else "missing"
        yield Finding(kind, f'expected intent "{expected}", got none', f"no intent {expected}")


def _slots(span: Span, rules: Rules) -> Iterator[Finding]:
    last = {name: value for reply in span.replies for name, value in (reply.slots or {}).items() if _is_filled(value)}
    for name, expected in span.expect.slots.items():
        if name not in last:
            yield Finding("missing", f'expected {name} "{expected}", got none', f"no slot {name}")
        elif not same_value(expected, last[name], name, rules.values):
            reason = f'expected {name} "{expected}", got "{last[name]}"'
            yield Finding("wrong", reason + serial_date_advice(expected, last[name], rules.values), f"slot {name}")


def _tools(span: Span, case: Case, calls: Sequence[ToolCall], values: ValueRules) -> Iterator[Finding]:
    expected = span.expect.tool_calls
    listed = [tool for expect in case.expectations for tool in expect.tool_calls]
    allowed = listed if span.turn is None else expected
    for call in calls:
        namesakes = [tool for tool in expected if tool.name == call.name]
        if namesakes and all(_contradicted(tool, call, values) for tool in allowed if tool.name == call.name):
            tool = min(namesakes, key=lambda tool: len(_contradicted(tool, call, values)))
            name = _contradicted(tool, call, values)[0]
            reason = f'expected "{call.name}" with {name} "{tool.arguments[name]}", got "{call.arguments[name]}"'
            reason += serial_date_advice(tool.arguments[name], call.arguments[name], values)
            yield Finding("wrong", reason, f"argument {call.name}.{name}")

    in_order = _most_in_order(expected, calls, values)
    if in_order == len(expected):
        return
    absent = _never_called(expected, calls, values)
    if in_order < len(expected) - len(absent):
        wanted, made = (", ".join(tool.name for tool in tools) for tools in (expected, calls))
        yield Finding("wrong", f"expected tools in the order {wanted}; got {made}", "tool order")
    for tool in absent:
        for call in calls:
            if call.name not in {known.name for known in listed}:
                yield Finding("stray_tool", f'expected tool "{tool.name}", got "{call.name}"', f"tool {call.name}")
        arguments = " and ".join(f'{name} "{value}"' for name, value in tool.arguments.items())
        reason = f'"{tool.name}" was not called' + (f" with {arguments}" if arguments else "")
        yield Finding("missing", reason, f"no tool {tool.name}")


def _phrases(span: Span, rules: Rules) -> Iterator[Finding]:
    def said(phrase: str) -> bool:
        return any(contains_phrase(reply.text, phrase, rules.values.locale) for reply in span.replies)

    for phrase in filter(said, span.expect.reply_lacks):
        yield Finding("wrong", f'the reply must not say "{phrase}"', f"said {phrase}")
    for phrase in span.expect.reply_contains:
        if not said(phrase):
            yield Finding("missing", f'the reply does not say "{phrase}"', f"did not say {phrase}")


def _meaning(span: Span, rules: Rules) -> Iterator[Finding]:
    like, unlike, reply = span.expect.reply_like, span.expect.reply_unlike, span.replies[-1]
    if not (like or unlike):
        return
    assert rules.similarity, "the harness supplies it"
    found = likeness(reply.text, like, unlike, rules.similarity)
    if found.rival:
        is_safe = reprompts(reply, rules) or hands_off(reply, rules)
        yield Finding(
            "missing" if is_safe else "wrong", f'the reply is like the unwanted "{found.rival}"', "unwanted reply"
        )
    elif not found.is_like:
        yield Finding("missing", f'the reply is not like "{like[0]}"', "other reply")


def _is_filled(value: object) -> bool:
    return value not in (None, "", [], {})


def _contradicted(tool: ExpectedTool, call: ToolCall, values: ValueRules) -> list[str]:
    """The arguments that were given another value. One that was left out is only missing."""
    return [
        name
        for name, value in tool.arguments.items()
        if _is_filled(call.arguments.get(name)) and not same_value(value, call.arguments[name], name, values)
    ]


def _fulfils(call: ToolCall, tool: ExpectedTool, values: ValueRules) -> bool:
    return call.name == tool.name and all(
        same_value(value, call.arguments.get(name), name, values) for name, value in tool.arguments.items()
    )


def _most_in_order(expected: Sequence[ExpectedTool], calls: Sequence[ToolCall], values: ValueRules) -> int:
    """The length of their longest common subsequence."""
    best = [0] * (len(calls) + 1)
    for tool in expected:
        previous, best = best, [0]
        for at, call in enumerate(calls):
            best.append(max(best[at], previous[at + 1], previous[at] + _fulfils(call, tool, values)))
    return best[-1]


def _never_called(
    expected: Sequence[ExpectedTool], calls: Sequence[ToolCall], values: ValueRules
) -> list[ExpectedTool]:
    """Each call stands for one expected tool at most, and the most exacting tool chooses first."""
    unused, absent = list(calls), []
    for tool in sorted(expected, key=lambda tool: -len(tool.arguments)):
        if call := next((call for call in unused if _fulfils(call, tool, values)), None):
            unused.remove(call)
        else:
            absent.append(tool)
    return sorted(absent, key=expected.index)


def unreached_turn(case: Case, exchanges: Sequence[Exchange]) -> int | None:
    """The number, from 1, of the first scripted turn that the call did not get to."""
    reached = {exchange.turn for exchange in exchanges}
    return next((at + 1 for at, turn in enumerate(case.turns) if at not in reached and not turn.is_backchannel), None)
