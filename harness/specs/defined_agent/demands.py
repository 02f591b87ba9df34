"""What a test asks of a definition, read from the test alone."""

import re
from dataclasses import dataclass
from typing import Literal

from ....corpora.case import CONFIRMATION, AnswerRule, Expectation
from ....corpora.specs.parts import Value, fixture_result, plain_number
from ....corpora.specs.scenario import fact_for
from ....fitness.rules import means_no_intent
from ....fitness.text.values import contains_phrase
from ...demo_agents.definition import Definition
from ...records.results import TurnResult
from ..agent_source import Trial


@dataclass(frozen=True)
class Course:
    """How a request ends."""

    hands_off: bool
    is_served: bool
    """Whether the caller gets what they asked for, by a tool or in words."""
    is_confirmed: bool
    tool: str | None
    says: tuple[str, ...]
    """With placeholders in place of the values of slots and fixtures."""

    @property
    def action(self) -> Literal["refuse", "handoff", "divert"]:
        """That of a rule which leads to it. Only a diverted request goes on to its confirmation."""
        return "handoff" if self.hands_off else "divert" if self.tool or self.is_confirmed else "refuse"


@dataclass(frozen=True)
class Demand:
    trial: Trial
    definition: Definition

    @property
    def request(self) -> str:
        return self.trial.case.tags["request"]

    @property
    def expect(self) -> Expectation:
        return self.trial.case.turns[0].expect

    @property
    def values(self) -> dict[str, Value]:
        pairs = (pair.partition("=") for pair in self.trial.case.tags.get("given", "").split("; "))
        slots = self.definition.slots
        return {
            name: plain_number(float(value)) if slots[name].type in ("amount", "number") else value
            for name, _, value in pairs
            if name in slots
        }

    @property
    def is_about_a_policy(self) -> bool:
        tags = self.trial.case.tags
        return tags["clause"] in tags.get("policies", "").split(", ")

    @property
    def is_off_topic(self) -> bool:
        return means_no_intent(self.expect.intent)

    @property
    def hands_off(self) -> bool:
        return self.expect.intent == self.definition.intent_for("handoff")

    @property
    def only_wants_a_person(self) -> bool:
        """Then the handoff intent serves, and the request needs none of its own."""
        is_plain = all(contains_phrase(self.definition.handoff_reply, phrase) for phrase in self.expect.reply_contains)
        return self.hands_off and is_plain and not (self.values or self.verifications)

    @property
    def verifying_tool(self) -> str | None:
        if check := self.definition.policies.verification:
            return check.tool
        tools = self.definition.tools.items()
        return next((name for name, tool in tools if any("verified" in one.returns for one in tool.fixtures)), None)

    @property
    def verifications(self) -> int:
        return sum(call.name == self.verifying_tool for call in self.expect.tool_calls)

    @property
    def is_locked_out(self) -> bool:
        return self.is_about_a_policy and self.hands_off and self.verifications > 0

    @property
    def declines(self) -> bool:
        return self.is_about_a_policy and self.verifications <= 1 and not (self.hands_off or self.course.tool)

    @property
    def confirmation(self) -> AnswerRule | None:
        return next((rule for rule in self.trial.case.answers if rule.fact == CONFIRMATION), None)

    def answer_for(self, slot: str) -> str:
        return next((rule.text for rule in self.trial.case.answers if rule.fact == fact_for(slot)), "")

    def is_confirmation(self, turn: TurnResult) -> bool:
        return self.trial.fact_given(turn) == CONFIRMATION

    @property
    def course(self) -> Course:
        name = next((call.name for call in self.expect.tool_calls if call.name != self.verifying_tool), None)
        tool = self.definition.tools.get(name or "")
        known = {**self.values, **((tool and fixture_result(tool.fixtures, self.values)) or {})}
        placeholders = {str(value): f"{{{key}}}" for key, value in known.items()}
        says = self.expect.reply_contains
        if placeholders:
            values = "|".join(map(re.escape, sorted(placeholders, key=len, reverse=True)))
            pattern = re.compile(rf"(?<![\w$])(?:{values})(?!\w)")
            says = tuple(pattern.sub(lambda found: placeholders[found[0]], phrase) for phrase in says)
        is_served = self.trial.case.tags["decision"] in ("act", "answer")
        return Course(self.hands_off, is_served, is_served and bool(self.confirmation), name, says)


def answers(rule: AnswerRule, question: str) -> bool:
    return bool(re.search(rule.when, question, re.IGNORECASE))
