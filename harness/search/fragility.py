"""The SNR at which each case breaks, for those that noise does break."""

from collections.abc import Iterable
from statistics import mode

from ...audio.recipe import Recipe
from ...fitness.search.breaking import breaking_snr_db
from ...fitness.search.space import Space
from ..records.result_rows import group_by
from ..records.results import Result
from ..records.search import Breaking
from .call_budget import CallBudget
from .request import Request

CALLS_PER_CLEAN_CLIP = 35
"""Of the budget, so that few go on this."""


def fair_calls(results: Iterable[Result]) -> list[tuple[Result, Recipe]]:
    return [(one, one.recipe) for one in results if one.judged and one.fair and one.recipe and one.repeat == 1]


def try_without_noise(call_budget: CallBudget, space: Space, budget: int) -> None:
    """The most fragile cases, each in the voice that failed most, since noise may not be what breaks them."""
    fragile = [one.case for one in breaking_of(call_budget) if one.snr_db is not None]
    calls = fair_calls([*call_budget.results.values(), *call_budget.recalled.values()])
    voices = group_by((one.case, recipe.voice) for one, recipe in calls if one.failed)
    clean = (Request(case, Recipe(voice=mode(voices[case]), line=space.lines[0]), "control") for case in fragile)
    call_budget.answer([[request] for request in clean][: budget // CALLS_PER_CLEAN_CLIP])


def breaking_of(call_budget: CallBudget) -> list[Breaking]:
    """The most fragile case first. One that never passed may fail without noise, so it gets no SNR either."""
    known = [*call_budget.results.values(), *call_budget.recalled.values()]
    takes_text = call_budget.screening.memory.takes_text
    passing = {one.case for one in known if one.passed}
    failing = {
        one.case
        for one in known
        if one.failed and ((takes_text and one.wer == 0) or (one.recipe and one.recipe.snr_db is None))
    }
    noisy = ((one, recipe.snr_db) for one, recipe in fair_calls(known))
    by_case = group_by((one.case, (snr_db, one.failed)) for one, snr_db in noisy if snr_db is not None)
    estimates = [
        Breaking(
            case=case,
            calls=len(calls),
            failures=sum(failed for _, failed in calls),
            snr_db=breaking_snr_db(calls) if case in passing - failing else None,
            fails_without_noise=case in failing,
            lowest_tried_db=min(calls)[0],
            highest_tried_db=max(calls)[0],
            highest_failure_db=max((snr_db for snr_db, failed in calls if failed), default=None),
        )
        for case, calls in by_case.items()
    ]
    return sorted(estimates, key=lambda one: (one.snr_db is None, -(one.snr_db or 0), -one.failures, one.case))
