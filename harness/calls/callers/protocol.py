"""The one shape that every kind of caller has."""

from typing import NamedTuple, Protocol

from ....fitness.transcript import Reply, Utterance


class Heard(Protocol):
    """What the agent has said so far. On a live line, asking waits for the agent to finish and costs a transcription.

    So a caller asks only when that can decide something. If the agent ends the call meanwhile, the question raises.
    """

    is_live: bool
    """Whether the caller can speak over the agent."""

    def greeting(self) -> str:
        """Empty if there was none, as is always so turn by turn."""
        ...

    def reply(self, index: int = -1) -> Reply:
        """To that line of the caller's, not counting backchannels."""
        ...


class HangUp(NamedTuple):
    gave_up: str | None = None
    """Why the caller could not go on. It makes the call inconclusive, unless the agent has done something wrong."""


class Caller(Protocol):
    """For one call."""

    def next_line(self, heard: Heard) -> Utterance | HangUp: ...
