"""Giving weaknesses their sentences and their advice."""

from collections.abc import Mapping, Sequence
from functools import cache

from ...audio.support.errors import BadlineError
from ...corpora.case import Case
from ...fitness.tool_roles import ToolRoles
from ...fitness.weaknesses.advice import advise
from ...fitness.weaknesses.sentence import sentence_of
from ...fitness.weaknesses.trial import Trial
from ...fitness.weaknesses.weakness import Weakness
from ..llm.embeddings import Embedder, Vectors, shared_embedder
from ..records.results import Result
from ..records.run_weaknesses import group_failures


def weaknesses_of_run(results: Sequence[Result], cases: Mapping[str, Case], roles: ToolRoles) -> list[Weakness]:
    weaknesses, failures = group_failures(results, cases, roles)
    explain(weaknesses, failures, cases, roles, of_fresh_callers=False)
    return weaknesses


def explain(
    weaknesses: Sequence[Weakness],
    failures: Mapping[str, Sequence[Trial]],
    cases: Mapping[str, Case],
    roles: ToolRoles,
    of_fresh_callers: bool,
) -> None:
    """`failures` are by a weakness's id."""

    @cache
    def embedder() -> Embedder | None:
        try:
            return shared_embedder()
        except BadlineError:  # A run that is offline keeps its verdict, and is advised no example that needs the model.
            return None

    def embed(texts: Sequence[str]) -> Vectors | None:
        return model(texts) if (model := embedder()) else None

    for weakness in weaknesses:
        weakness.sentence = sentence_of(weakness, cases, of_fresh_callers)
    if weaknesses:
        advise(weaknesses, failures, cases.values(), embed, roles)
