"""The one shape that every kind of agent has."""

from dataclasses import dataclass
from typing import Protocol

from ...audio.sound import Sound
from ...corpora.case import KEY_MS
from ...fitness.transcript import Reply

EMPTY_REPLY = "The agent's reply was empty."
"""Only this message tells an empty answer from a timeout, once the fault has crossed from the agent's process."""


class AgentCrash(Exception):
    """The agent raised, exited, answered 5xx, dropped the call or returned nonsense. The run goes on."""


class AgentSilent(Exception):
    """The agent gave no answer in time. The run goes on."""


@dataclass(frozen=True)
class CallerInput:
    """One turn as it reaches the agent: text for a text agent, sound for one that listens, or keys for either."""

    text: str = ""
    sound: Sound | None = None
    keys: str | None = None
    key_hold_ms: int = KEY_MS
    key_gap_ms: int = KEY_MS


class Call(Protocol):
    def answer(self, turn: CallerInput) -> Reply:
        """Raises AgentCrash or AgentSilent for the agent's faults, and BadlineError for the set-up's."""
        ...

    def hang_up(self) -> None:
        """Never raises, and is called after a fault too."""
        ...


class Agent(Protocol):
    """Several threads may each hold a call at once."""

    name: str
    """For reports. It holds no secret."""
    listens: bool
    """True when it takes sound, so that badline supplies no recogniser."""

    def open_call(self, call_id: str) -> Call:
        """A call with fresh state. Raises as `Call.answer` does."""
        ...

    def close(self) -> None: ...
