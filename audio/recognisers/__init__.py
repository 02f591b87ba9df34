"""Speech to text, for agents that take text."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from ..sound import Sound
from ..support.errors import BadlineError
from .device import choose_device
from .whisper_input import FITTED
from .whisper_weights import converted_folder, published_folder

CAREFUL_RECOGNISER = "whisper:base@15"
"""Stands in for the default where badline listens to an agent, and a word that it mishears derails the call."""


class Recogniser(Protocol):
    name: str
    """Says exactly what ran, since a verdict is on the agent and the recogniser together."""

    def transcribe(self, sound: Sound) -> str:
        """Audio of any length. Several threads may call it at once."""
        ...


def open_recogniser(
    spec: str,
    workers: int = 1,
    language: str = "en",
    model: str = "whisper-1",
    api_key_env: str | None = None,
    *,
    recurring: bool = False,
    device: str = "cpu",
) -> Recogniser:
    """`model` and `api_key_env` are for a URL, and `device` for a local model.

    With `recurring`, for audio that a later run will play again, a local model's transcripts are cached.
    A URL's never are: it can change unseen, and may be what is under test.
    """
    if spec.startswith(("http://", "https://")):
        from .remote import RemoteRecogniser

        return RemoteRecogniser(spec, model, api_key_env, language)
    device = choose_device(device, "PyTorch" if spec.partition(":")[0] == "openai-whisper" else "CTranslate2")
    weights, load = _local_whisper(spec, workers, language, device)
    if not recurring:
        return load()
    from .cached import CachedRecogniser, decoder_fingerprint

    return CachedRecogniser(decoder_fingerprint(weights(), spec, language, device), load)


def _local_whisper(
    spec: str, workers: int, language: str, device: str
) -> tuple[Callable[[], Path], Callable[[], Recogniser]]:
    """How to find the folder of its weights, and how to load it."""
    kind, _, name = spec.partition(":")
    if kind == "openai-whisper":
        from .reference_whisper import ReferenceWhisper

        return partial(published_folder, name or "base"), partial(ReferenceWhisper, name or "base", language, device)
    source = name or "base" if kind == "whisper" else spec
    window = None
    if with_window := re.fullmatch(rf"(.+)@(\d+|{FITTED})", source):
        source, window = with_window[1], FITTED if with_window[2] == FITTED else int(with_window[2])
    if kind != "whisper" and not Path(source).is_dir():
        raise BadlineError(
            f'--asr: no recogniser called "{spec}". Give whisper:base, openai-whisper:base, '
            "a folder that holds a Whisper model, or an OpenAI-compatible URL."
        )

    def load() -> Recogniser:
        from .fast_whisper import FastWhisper

        return FastWhisper(source, window, workers, language, device)

    return partial(converted_folder, source), load


def at_full_window(recogniser: Recogniser) -> Recogniser | None:
    """The same Whisper with its whole 30 seconds. None if this one is not ours, or takes no short cut."""
    return getattr(recogniser, "at_full_window", lambda: None)()
