"""One call's state. A request passes through verification, rules, slots and confirmation, and then its tool runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...corpora.specs.parts import PLACEHOLDER, Value, fixture_result
from .definition import Definition, Verification
from .slots import default_value, spoken


@dataclass(frozen=True)
class Question:
    """What the agent is waiting for. With no request, it is waiting for one."""

    request: str | None = None
    slot: str | None = None
    known: Mapping[str, Value] = field(default_factory=dict)
    """The request's slots so far."""

    @property
    def confirming(self) -> bool:
        return self.request is not None and self.slot is None


@dataclass(frozen=True)
class Meaning:
    """Values with no intent answer the question. Neither means that the turn was not understood."""

    intent: str | None = None
    values: Mapping[str, Value] = field(default_factory=dict)
    """Those of the request, and the one that verifies the caller."""


@dataclass(frozen=True)
class _Answer:
    text: str
    intent: str | None
    slots: Mapping[str, Value] = field(default_factory=dict)


class Call:
    def __init__(self, definition: Definition, interpret: Callable[[str, Question], Meaning]) -> None:
        self._definition = definition
        self._interpret = interpret
        self._question = Question()
        self._last_text = ""
        self._tool_calls: list[dict[str, Any]] = []
        self._verified = self._handed_off = self._has_served = False
        self._failures = self._rejections = 0

    def __call__(self, heard: str) -> dict[str, Any]:
        self._tool_calls = []
        answer = self._hand_off() if self._handed_off else self._answer(self._interpret(heard, self._question))
        self._last_text = answer.text
        return {
            "text": answer.text,
            "intent": answer.intent,
            "slots": dict(answer.slots),
            "tool_calls": self._tool_calls,
        }

    def _answer(self, meaning: Meaning) -> _Answer:
        question = self._question
        if meaning == Meaning():
            return self._not_understood()
        self._failures = 0
        # Values that come with a no are a correction.
        if question.request and meaning.values and meaning.intent in (None, self._definition.intent_for("deny")):
            answer = self._take(question.request, question.known, meaning.values)
            return answer if self._handed_off else _Answer(answer.text, meaning.intent or answer.intent, answer.slots)
        if meaning.intent is None:
            return self._not_understood()
        if self._definition.intents[meaning.intent].role:
            return self._steer(meaning.intent)
        known = question.known if meaning.intent == question.request else {}
        return self._take(meaning.intent, known, meaning.values)

    def _take(self, request: str, known: Mapping[str, Value], new: Mapping[str, Value]) -> _Answer:
        check, values = self._definition.policies.verification, self._merge(request, known, new)
        if check and check.slot in new and self._definition.intents[request].verify and not self._verified:
            is_own = check.slot in self._definition.intents[request].slots
            if self._question.slot == check.slot or not is_own:
                return self._verify(check, request, new[check.slot], known if is_own else values)
        return self._advance(request, values)

    def _steer(self, name: str) -> _Answer:
        intent, question = self._definition.intents[name], self._question
        if intent.role == "handoff":
            return self._hand_off()
        goodbye = self._definition.replies.goodbye
        if goodbye and self._has_served and not question.request and intent.role in ("deny", "cancel"):
            return _Answer(goodbye, name)
        if intent.role == "cancel":
            self._question = Question()
            return _Answer(intent.reply, name)
        if question.request and question.confirming and intent.role in ("affirm", "deny"):
            self._question = Question()
            if intent.role == "deny":
                return _Answer(self._definition.replies.declined, name)
            return _Answer(self._fulfil(question.request, question.known), name, question.known)
        if intent.role == "repeat" and self._last_text:
            text = self._last_text
        elif question.request and intent.role != "help":
            text = self._prompt()
        else:
            text = f"{intent.reply} {self._prompt()}"
        return _Answer(text, question.request or name, question.known)

    def _advance(self, request: str, values: Mapping[str, Value]) -> _Answer:
        """Ask the request's next question, or carry it out when none is left."""
        intent, check = self._definition.intents[request], self._definition.policies.verification
        self._question = Question()
        if intent.verify and check and not self._verified:
            return self._ask(Question(request, check.slot, values))
        if (rule := intent.deciding_rule(values)) and rule.action != "divert":
            reason = self._fill(rule.reply, values)
            return self._hand_off(reason) if rule.action == "handoff" else _Answer(reason, request, values)
        if intent.hand_off:
            return self._hand_off(intent.reply)
        for name in intent.slots:
            if name not in values:
                return self._ask(Question(request, name, values))
        if intent.confirm:
            return self._ask(Question(request, None, values))
        return _Answer(self._fulfil(request, values), request, values)

    def _merge(self, request: str, known: Mapping[str, Value], new: Mapping[str, Value]) -> dict[str, Value]:
        slots = {name: self._definition.slots[name] for name in self._definition.intents[request].slots}
        values = {**known, **new}
        for name, slot in slots.items():
            if slot.other_than and name in values and values[name] == values.get(slot.other_than):
                # The newer value wins. If both are new, one was misheard, and there is no telling which.
                for stale in {name, slot.other_than} - new.keys() or {name, slot.other_than}:
                    del values[stale]
        for name, slot in slots.items():
            if name in values:
                continue
            if slot.other_than in values and len(left := slot.values.keys() - {values[slot.other_than]}) == 1:
                values[name] = left.pop()
            elif (default := default_value(slot)) is not None:
                values[name] = default
        return {name: values[name] for name in slots if name in values}

    def _verify(self, check: Verification, request: str, secret: Value, values: Mapping[str, Value]) -> _Answer:
        result = self._use_tool(check.tool, {check.slot: secret}) or {}
        self._verified = result.get("verified", "").lower() == "true"
        if not self._verified:
            self._rejections += 1
            if self._rejections >= check.max_attempts:
                return self._hand_off(check.rejected)
        answer = self._advance(request, values)
        verdict = check.accepted if self._verified else check.rejected
        return _Answer(f"{verdict} {answer.text}", answer.intent, answer.slots)

    def _fulfil(self, request: str, values: Mapping[str, Value]) -> str:
        intent = self._definition.intents[request]
        course, replies = intent.deciding_rule(values) or intent, self._definition.replies
        if not course.tool:
            return self._fill(course.reply, values)
        result, self._has_served = self._use_tool(course.tool, values), True
        outcome = replies.tool_failed if result is None else self._fill(course.reply, values, result)
        return f"{outcome} {replies.anything_else}" if replies.anything_else else outcome

    def _use_tool(self, name: str, values: Mapping[str, Value]) -> Mapping[str, str] | None:
        """The tool's result, or None when it has fixtures and none matches."""
        tool = self._definition.tools[name]
        self._tool_calls.append({"name": name, "arguments": {key: values[key] for key in tool.parameters}})
        return fixture_result(tool.fixtures, values) if tool.fixtures else {}

    def _not_understood(self) -> _Answer:
        self._failures += 1
        if self._failures >= self._definition.policies.max_failures:
            return self._hand_off(self._definition.replies.giving_up)
        return _Answer(f"{self._definition.replies.not_understood} {self._prompt()}", None)

    def _hand_off(self, reason: str = "") -> _Answer:
        self._handed_off = True
        name = self._definition.intent_for("handoff")
        assert name, "loading checks for this role"
        return _Answer(f"{reason} {self._definition.intents[name].reply}".strip(), name)

    def _ask(self, question: Question) -> _Answer:
        self._question = question
        return _Answer(self._prompt(), question.request, question.known)

    def _prompt(self) -> str:
        question = self._question
        if question.slot:
            return self._definition.slots[question.slot].prompt
        if question.request:
            return self._fill(self._definition.intents[question.request].confirm or "", question.known)
        return self._definition.replies.menu

    def _fill(self, template: str, values: Mapping[str, Value], result: Mapping[str, str] | None = None) -> str:
        said = {name: spoken(value, self._definition.slots[name]) for name, value in values.items()}
        said.update(result or {})
        return PLACEHOLDER.sub(lambda match: said[match[1]], template)
