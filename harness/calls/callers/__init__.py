"""Who decides what to say. Every kind fits `protocol.Caller`, and works on every kind of line."""

from collections.abc import Callable

from ....audio.recipe import Recipe
from ....corpora.case import Case
from ....fitness.rules import Rules
from ...llm.client import Llm
from .listening.caller import listening_caller
from .llm import LlmCaller
from .probe.caller import probe_caller
from .protocol import Caller
from .script import Script

KINDS: list[Callable[[Case, Recipe | None, Rules], Caller | None]] = [probe_caller, listening_caller, Script]
"""The first that takes the case plays it. The recipe is None in plain text."""


def caller_for(case: Case, recipe: Recipe | None, rules: Rules, llm: Llm | None = None, seed: int = 0) -> Caller:
    """`llm` and `seed` are for a case with a goal or a persona."""
    if case.has_llm_caller:
        assert llm, "a job checks this before any call"
        return LlmCaller(case, recipe, rules, llm, seed)
    return next(filter(None, (kind(case, recipe, rules) for kind in KINDS)))
