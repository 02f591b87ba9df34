"""The released path of this name."""

from ..config.llm import LlmOptions

__all__ = ["LlmOptions"]
