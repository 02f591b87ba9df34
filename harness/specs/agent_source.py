"""An agent as a file that can be edited: a definition, or a prompt with its tools."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ...corpora.case import Case, first_use
from ..agents.protocol import Agent
from ..records.results import Result, TurnResult


@dataclass(frozen=True)
class Trial:
    """A test, and how one call of it went: in plain text, or in sound if the result has a recipe."""

    case: Case
    result: Result

    @property
    def passed(self) -> bool:
        return self.result.outcome == "pass"

    def fact_given(self, turn: TurnResult) -> str | None:
        """That of the answer rule which was said in this turn."""
        return getattr(self.case.lines.get(first_use(turn.line)), "fact", None)


@dataclass(frozen=True)
class Edit:
    reason: str
    """What it changes, as a short sentence."""
    agent_source: "AgentSource"
    is_deduced: bool = False
    """Whether it follows from the tests, and so is worth keeping if it only uncovers a second fault."""


@dataclass(frozen=True)
class Mutant:
    fault: str
    """A key of the catalogue in `faults.py`."""
    request: str | None
    """The one request that it spoils. None if it may spoil any."""
    description: str
    agent_source: "AgentSource"


class AgentSource(Protocol):
    """Immutable. It holds no spec and no test, so an editor knows only what `edits` is given."""

    def as_yaml(self) -> str:
        """The file that a user can run. It holds no key."""
        ...

    def open(self) -> Agent:
        """Close the result when done."""
        ...

    def edits(self, failures: Sequence[Trial], trials: Sequence[Trial]) -> Iterator[Edit]:
        """Alternatives that may mend one group of failures, the smallest first. `trials` has every visible test.

        The next is asked for only when the one before it did harm or did not help.
        """
        ...

    def precaution(self, trials: Sequence[Trial]) -> Edit | None:
        """An edit that no test calls for, and that should help with the next caller's words."""
        ...

    def mutants(self) -> Iterator[Mutant]:
        """Variants with one fault each."""
        ...
