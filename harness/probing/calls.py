"""Discovery's calls: what is planned for one, how it went, and what the calls of one request have taught."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field, replace

from ...corpora.case import CONFIRMATION
from ...corpora.probing.statement import Said
from ...fitness.ending import NOT_UNDERSTOOD, Ended


@dataclass(frozen=True)
class Plan:
    opener: str
    facts: Mapping[str, str] = field(default_factory=dict)
    """In place of the usual ones."""
    instead: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def giving(self, name: str, value: str) -> "Plan":
        return replace(self, facts={**self.facts, name: value})

    def saying(self, topic: str, *lines: str) -> "Plan":
        return replace(self, instead={topic: lines})


@dataclass(frozen=True)
class Call:
    plan: Plan
    lines: tuple[Said, ...]
    ended: Ended | None
    """None if the agent crashed or said nothing, or the caller could not go on. None of these is a policy."""

    @property
    def ending(self) -> str | None:
        return self.ended.ending if self.ended else None

    @property
    def is_telling(self) -> bool:
        return self.ending not in (None, NOT_UNDERSTOOD)

    @property
    def is_served(self) -> bool:
        return self.ending in ("accepted", "answered")

    @property
    def topics(self) -> list[str]:
        return [topic for said in self.lines[1:] if (topic := topic_of(said))]

    def turn_of(self, name: str) -> int | None:
        """The index of the first line that gives the fact."""
        return next((at for at, said in enumerate(self.lines) if name in said.facts), None)


Calls = Generator[Plan, Call, None]
"""It yields the plan of each call that it wants, and is sent how that call went."""


@dataclass
class Notes:
    facts: dict[str, str]
    """The user's, and then those that the caller invented."""
    asked_by: dict[str, list[str]] = field(default_factory=dict)
    options: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By fact."""
    rejected: dict[str, list[str]] = field(default_factory=dict)
    """By the plain wording of a question, the answers that the agent did not take."""
    suggested: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By the same, the answers that the agent or a language model put forward."""
    extras: set[str] = field(default_factory=set)
    """The plain wordings of the yes-or-no questions that were taken for a go-ahead, and were not."""
    things: tuple[str, ...] = ()
    """Those that the openers name."""


def topic_of(said: Said) -> str | None:
    """None for a line that answers nothing."""
    return CONFIRMATION if said.answers == "confirmation" and not said.facts else next(iter(said.facts), None)
