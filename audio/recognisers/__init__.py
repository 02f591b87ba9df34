"""Speech to text, for agents that take text."""

from collections.abc import Callable
from pathlib import Path

from ..support.cache import digest
from ..support.registry import Registry
from .cached import CachedRecogniser
from .local_whisper import without_window
from .protocol import Recogniser, RecogniserOptions
from .protocol import at_full_window as at_full_window

CAREFUL_RECOGNISER = "whisper:base@15"
"""Stands in for the default where badline listens to an agent, and a word that it mishears derails the call."""

RECOGNISERS: Registry[Callable[[str, RecogniserOptions], Recogniser]] = Registry(
    "recogniser", "--asr", "Give one such as whisper:base, a Whisper model's folder, or an OpenAI-compatible URL."
)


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
    kind, _, name = spec.partition(":")
    if spec.startswith(("http://", "https://")):
        kind, name = "openai-compatible", spec
    elif spec and kind not in RECOGNISERS.installed and Path(without_window(spec)[0]).is_dir():
        kind, name = "whisper", spec
    options = RecogniserOptions(workers, language, model, api_key_env, device, recurring)
    recogniser = RECOGNISERS.load(kind)(name, options)
    if recurring and (fingerprint := getattr(recogniser, "fingerprint", None)):
        key = digest(RECOGNISERS.package(kind), spec, language, model, device, recogniser.name, fingerprint)
        return CachedRecogniser(key, lambda: recogniser)
    return recogniser
