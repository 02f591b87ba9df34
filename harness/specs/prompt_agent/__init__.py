"""A chat agent's source: a language model edits its prompt and the descriptions of its tools."""

# The released names.
from .source import PromptSource as PromptBlueprint
from .source import prompt_source as prompt_blueprint

__all__ = ["PromptBlueprint", "prompt_blueprint"]
