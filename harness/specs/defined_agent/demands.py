"""What a test asks of a definition, read from the test alone."""

import re
from dataclasses import dataclass

from ....corpora.case import AnswerRule, Expectation
from ....corpora.specs.parts import Value, fixture_result, plain_number
from ....fitness.rules import means_no_intent
from ...demo_agents.definition import Definition
from ..agent_source import Trial


@dataclass(frozen=True)
class Course:
    """How a request ends."""

    hands_off: bool
    tool: str | None
    says: tuple[str, ...]
    """With placeholders in place of the values of slots and fixtures."""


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
        """The caller's yes or no: a first answer that no slot's question brings on."""
        prompts = [slot.prompt for slot in self.definition.slots.values()]
        first = next(iter(self.trial.case.answers), None)
        return first if first and not any(answers(first, prompt) for prompt in prompts) else None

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
        return Course(self.hands_off, name, says)


def answers(rule: AnswerRule, question: str) -> bool:
    return bool(re.search(rule.when, question, re.IGNORECASE))
