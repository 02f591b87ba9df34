"""How an agent is served. `Settings` supplies how to reach it, and the recogniser."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

from pydantic import Field

from .settings import Settings

LOOPBACK = "127.0.0.1"
DEFAULT_VOICE = "piper:en_US-ljspeech-medium"


class ServeSettings(Settings):
    host: Annotated[str, Field(min_length=1)] = LOOPBACK
    port: Annotated[int, Field(ge=0, le=65_535)] = 8790
    greeting: Annotated[str, Field(max_length=2_000)] = "Hello. How can I help?"
    end_of_turn: Annotated[float, Field(ge=0.1, le=10)] = 0.7
    """Seconds of quiet that end the caller's turn."""
    barge_in: bool = True


class ServeOptions(TypedDict, total=False):
    config: str | Path | None
    host: str
    port: int
    greeting: str
    end_of_turn: float
    barge_in: bool
    asr: str
    asr_model: str
    asr_key_env: str
    device: Literal["cpu", "cuda", "auto"]
    language: str
    workers: int
    timeout: float
    import_timeout: float
    http: Mapping[str, Any]
    chat: Mapping[str, Any]
