"""The part of a call that one expectation covers, and a way in which it can fall short."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..corpora.case import Expectation
from .rules import Rules, intent_of, means_short_answer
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
    closing: frozenset[str] = frozenset()
    """The names of the lines with which a listening caller takes leave."""

    @property
    def replies(self) -> list[Reply]:
        return [exchange.reply for exchange in self.exchanges]

    @property
    def tool_calls(self) -> list[ToolCall]:
        return [call for reply in self.replies for call in reply.tool_calls or ()]

    @property
    def replies_before_closing(self) -> list[Reply]:
        return [exchange.reply for exchange in self.exchanges if exchange.line not in self.closing] or self.replies

    def replies_to_requests(self, rules: Rules) -> list[Reply]:
        """Leaves out what the agent made of a later yes, no or number, which says nothing about the request."""
        first, *later = self.replies_before_closing
        return [first, *(reply for reply in later if not means_short_answer(intent_of(reply, rules)))]
