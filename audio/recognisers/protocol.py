"""The one shape that every recogniser has."""

from dataclasses import dataclass
from typing import Protocol

from ..sound import Sound


@dataclass(frozen=True)
class RecogniserOptions:
    workers: int
    language: str
    model: str
    api_key_env: str | None
    device: str
    recurring: bool
    """Whether a later run will play the same audio again, so that transcripts are worth caching."""


class Recogniser(Protocol):
    """Built as `Kind(name, options)`. Its transcripts are cached if it has a `fingerprint`, as a voice has.

    It is built again for each further language that a case names, unless it has a method `in_language(code)`.
    """

    name: str
    """Says exactly what ran, since a verdict is on the agent and the recogniser together."""

    def transcribe(self, sound: Sound) -> str:
        """Audio of any length. Several threads may call it at once."""
        ...


def at_full_window(recogniser: Recogniser) -> Recogniser | None:
    """The same Whisper with its whole 30 seconds. None if this one is not ours, or takes no short cut."""
    return getattr(recogniser, "at_full_window", lambda: None)()


def in_language(recogniser: Recogniser, language: str | None) -> Recogniser:
    """The same recogniser for a case's language. None stands for the one that it was opened in."""
    return change(language) if language and (change := getattr(recogniser, "in_language", None)) else recogniser


def for_second_hearing(recogniser: Recogniser, expected: str) -> Recogniser:
    """The same Whisper, leaning towards the expected words, or with none at its full window. Any other is unchanged."""
    if expected and (expecting := getattr(recogniser, "expecting", None)):
        return expecting(expected)
    return at_full_window(recogniser) or recogniser
