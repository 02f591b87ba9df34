"""What a spec or a definition requires of a call, in one form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ....corpora.specs.model import Decision
from ....corpora.specs.parts import Fixture, Value, fixture_result
from ....corpora.values.comparison import same_value
from ...demo_agents.definition import Slot

Values = Mapping[str, Value]


@dataclass(frozen=True)
class Leaf:
    """Two are equal when a caller could not tell them apart."""

    name: str = field(compare=False)
    decision: Decision
    says: tuple[str, ...] = ()
    """With placeholders."""
    tool: str | None = None
    fixtures: tuple[Fixture, ...] = field(default=(), compare=False)
    text: str = field(default="", compare=False)

    @property
    def is_served(self) -> bool:
        return self.decision in ("act", "answer")


@dataclass(frozen=True)
class Branch:
    words: str
    slots: frozenset[str]
    holds: Callable[[Values], bool]
    then: str
    otherwise: str


@dataclass(frozen=True)
class Verification:
    name: str
    slot: str
    fixtures: tuple[Fixture, ...]
    attempts: int
    rejected: str | None = None
    """What the agent says to a wrong answer."""
    right: str | None = None

    def accepts(self, value: Value) -> bool:
        result = fixture_result(self.fixtures, {self.slot: value}) or {}
        return (
            bool(self.right and same_value(self.right, value, self.slot))
            or result.get("verified", "").lower() == "true"
        )


@dataclass(frozen=True)
class Request:
    name: str
    phrasings: tuple[str, ...]
    start: str
    tree: Mapping[str, Branch | Leaf]
    """Only the nodes that this request can reach."""
    conditions: tuple[str, ...] = ()
    """The branches that it can leave by either side."""
    slots: tuple[str, ...] = ()
    verification: Verification | None = None
    confirmation: str | None = None
    """A regular expression for the question."""
    text: str = ""
    """The policies that apply to it, in words."""

    @property
    def leaves(self) -> list[Leaf]:
        return [node for node in self.tree.values() if isinstance(node, Leaf)]


@dataclass(frozen=True)
class Source:
    name: str
    slots: Mapping[str, Slot]
    questions: Mapping[str, str]
    """By slot, a regular expression."""
    requests: Mapping[str, Request]
    handoff: Leaf
    agrees: tuple[str, ...]
    declines: tuple[str, ...]
    least: Mapping[str, float] = field(default_factory=dict)
    """By slot, the least value that the source provides for."""
    declined: str | None = None
    """What the agent says after a no."""
    not_requests: tuple[str, ...] = ()
    """Lines that are known to start nothing."""
    is_ordered: bool = False
    """Whether slots are asked for in order, and a refusal comes as soon as it is settled. A spec leaves both open."""
    max_misses: int | None = None
    """This many lines in a row that hold no answer end in a handoff."""
