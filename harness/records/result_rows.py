"""The little of each result that rates are made from, so that those of a large run can be grouped in memory."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ...audio.recipe import Recipe
from ...fitness.statistics import Rate, pass_rate
from ...fitness.transcript import Cause, FinerCause, Outcome
from .results import Result

Label = TypeVar("Label")
Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class ResultRow:
    """The fields are those of `Result`, but the recipe has no seed, so that cases can share it."""

    case: str
    clip: str
    outcome: Outcome
    cause: Cause | None
    finer_cause: FinerCause | None
    drawn_voice: str | None
    failed: bool
    judged: bool
    fair: bool
    mild: bool
    known_failure: bool
    wer: float | None
    snr_label: str
    recipe: Recipe | None
    tags: Mapping[str, str]


def result_rows(results: Iterable[Result]) -> list[ResultRow]:
    """Controls are left out."""
    recipes: dict[Recipe | None, Recipe | None] = {}
    tags: dict[tuple[tuple[str, str], ...], Mapping[str, str]] = {}

    def row(result: Result) -> ResultRow:
        recipe = result.recipe and result.recipe.model_copy(update={"seed": 0})
        return ResultRow(
            case=sys.intern(result.case),
            clip=result.clip,
            outcome=result.outcome,
            cause=result.cause,
            finer_cause=result.finer_cause,
            drawn_voice=result.drawn_voice and sys.intern(result.drawn_voice),
            failed=result.failed,
            judged=result.judged,
            fair=result.fair,
            mild=result.mild,
            known_failure=result.known_failure,
            wer=result.wer,
            snr_label=sys.intern(result.snr_label),
            recipe=recipes.setdefault(recipe, recipe),
            tags=tags.setdefault(tuple(result.tags.items()), result.tags),
        )

    return [row(result) for result in results if not result.control]


def rate_of(calls: Iterable[ResultRow]) -> Rate:
    return pass_rate((call.case, call.outcome == "pass", call.drawn_voice) for call in calls)


def group_by(labelled: Iterable[tuple[Label | None, Item]]) -> dict[Label, list[Item]]:
    """Items with no label are left out."""
    groups: dict[Label, list[Item]] = {}
    for label, item in labelled:
        if label is not None:
            groups.setdefault(label, []).append(item)
    return groups
