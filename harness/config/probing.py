"""The options that only `probe` has. They are top-level keys of badline.yaml."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from ...corpora.specs.parts import Phrase
from ..records.probe import Reward, Selector
from .agent import StrictOptions

Role = Literal["caller", "extractor", "writer", "judge"]


def _named_values(value: Any) -> Any:
    """A mapping, or a list of NAME=VALUE."""
    if isinstance(value, str):
        value = [value]
    if not isinstance(value, list | tuple):
        return value
    pairs = [str(item).partition("=") for item in value]
    if not all(name.strip() and known.strip() for name, _, known in pairs):
        raise ValueError('write each as NAME=VALUE, such as "last four digits=4821"')
    return {name: known for name, _, known in pairs}


def _names(value: Any) -> Any:
    return [name.strip() for name in value.split(",")] if isinstance(value, str) else value


class ProbingOptions(StrictOptions):
    openers: Path | None = None
    facts: Annotated[dict[Phrase, Phrase], BeforeValidator(_named_values)] = {}
    statements: Path | None = None
    instructions: Path | None = None
    audit: Path | None = None
    selector: Selector = "bayes-ucb"
    reward: Reward = "passes"
    llm_roles: Annotated[tuple[Role, ...], BeforeValidator(_names)] = get_args(Role)
    """What the model at `llm` plays, if there is one."""
