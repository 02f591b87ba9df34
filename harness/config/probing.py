"""The options of `probe`."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from ...corpora.option import DISCOVERY, LLM, PROBE, TESTS, Option
from ...corpora.specs.parts import Phrase
from ..records.probe import Reward, Selector
from .agent import StrictOptions

Role = Literal["caller", "extractor", "writer", "judge"]
_FACT = 'What the caller knows, such as "last four digits=4821". Repeat it.'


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
    openers: Annotated[Path | None, Option(PROBE, "A suite with a few opening requests.", "SUITE", DISCOVERY)] = None
    facts: Annotated[
        dict[Phrase, Phrase],
        BeforeValidator(_named_values),
        Option(PROBE, _FACT, "NAME=VALUE", DISCOVERY, item_flag="--fact"),
    ] = {}
    statements: Annotated[Path | None, Option(PROBE, "Test these, in place of discovering any.", "FILE", DISCOVERY)] = (
        None
    )
    instructions: Annotated[Path | None, Option(PROBE, "Your own, beside the catalogue's.", "FILE", TESTS)] = None
    selector: Annotated[Selector, Option(PROBE, "For instructions: bayes-ucb (default) or random.", "NAME", TESTS)] = (
        "bayes-ucb"
    )
    reward: Annotated[Reward, Option(PROBE, "What most tests seek: passes (default) or faults.", "NAME", TESTS)] = (
        "passes"
    )
    audit: Annotated[
        Path | None, Option(PROBE, "A spec or a definition to check the tests against.", "FILE", TESTS)
    ] = None
    llm_roles: Annotated[
        tuple[Role, ...],
        BeforeValidator(_names),
        Option(PROBE, "What it plays: caller, extractor, writer, judge. Default: all.", "NAME", LLM),
    ] = get_args(Role)
