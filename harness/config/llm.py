"""How to reach the model that writes for badline. The fields of `LlmOptions` are top-level keys of badline.yaml."""

from typing import Annotated

from pydantic import Field

from .agent import Seconds, StrictOptions


class LlmOptions(StrictOptions):
    llm: str | None = None
    """The base URL of an OpenAI-compatible endpoint."""
    llm_model: str | None = None
    llm_key_env: str | None = None
    """The name of the environment variable that holds the key."""
    llm_timeout: Seconds = 120
    """For each request."""
    llm_budget: Annotated[int, Field(ge=0)] = 1000
    """The most requests that one job sends. With 0, only the cache answers."""
    llm_cache: bool = True
