"""From a search's calls to its record."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from ...audio.recipe import Recipe
from ...corpora.readers.names import fact_name
from ...fitness.cause import escaped, find_cause
from ...fitness.search.archive import Archive, Cell, snr_band
from ...fitness.search.breaking import breaking_snr_db
from ...fitness.search.shrink import sentence
from ...fitness.search.space import Candidate
from ...fitness.transcript import Cause
from ..config.settings import Settings
from ..records.result_rows import group_by
from ..records.results import Result
from ..records.search import ArchiveCell, Breaking, Fault, SearchRecord
from .call_budget import CallBudget
from .exploration import observation_of
from .fault_checks import Suspect
from .request import Request
from .scheduler import Scheduler
from .weakness_search import Weaknesses


def record_of(
    scheduler: Scheduler,
    call_budget: CallBudget,
    weaknesses: Weaknesses,
    settings: Settings,
    snr_db: tuple[float, float],
) -> SearchRecord:
    """It also gives each failed result its cause, now that all the controls are in."""
    results, screening = list(call_budget.results.values()), call_budget.screening
    for result in results:
        if result.judged and result.failed and result.recipe:
            result.cause = _cause_of(result, result.recipe, call_budget)
    fair = _fair_of(results)
    suspects = sorted(scheduler.suspects.values(), key=lambda suspect: (suspect.repeats is False, suspect.best.rank))
    return SearchRecord(
        strategy=settings.strategy,
        budget=settings.budget,
        spent=dict(call_budget.spent),
        refused=screening.refused,
        clips=screening.clips,
        recalled=len(call_budget.recalled),
        agent_repeats_itself=screening.memory.repeats_itself,
        weaknesses=weaknesses.found,
        did_not_recur=weaknesses.did_not_recur,
        unmeasured=weaknesses.unmeasured,
        snr_db=snr_db,
        faults=list(map(_fault_of, suspects)),
        archive=_archive_of(fair),
        breaking=_breaking_of([*fair, *_fair_of(call_budget.recalled.values())], _failing_without_noise(call_budget)),
    )


def _fair_of(results: Iterable[Result]) -> list[tuple[Result, Recipe]]:
    return [(one, one.recipe) for one in results if one.judged and one.fair and one.recipe and one.repeat == 1]


def _failing_without_noise(call_budget: CallBudget) -> set[str]:
    """On text, in a clean call, or with every word heard right."""
    known = (*call_budget.results.values(), *call_budget.recalled.values())
    takes_text = call_budget.screening.memory.takes_text
    return {
        one.case
        for one in known
        if one.failed and ((takes_text and one.wer == 0) or (one.recipe and one.recipe.snr_db is None))
    }


def _cause_of(failure: Result, recipe: Recipe, call_budget: CallBudget) -> Cause:
    """From the controls that the budget paid for."""

    def control(as_text: bool) -> bool | None:
        made = call_budget.known(Request(failure.case, recipe.plain(), "control", as_text=as_text))
        return escaped(made and made.ending, failure.ending)

    return find_cause(recipe, lambda: control(as_text=True), lambda: control(as_text=False), recipe.plain())


def _turn_to_quote(failure: Result) -> int | None:
    """A wrong value comes of the line that gave it, and not of a later one that set the tool off."""
    at = failure.failed_at
    if at is None or not failure.fault.startswith(("argument ", "slot ")):
        return at
    lost = {fact for fact, is_captured in failure.captured.items() if not is_captured}
    lost = (lost & {fact_name(re.split("[ .]", failure.fault)[-1])}) or lost
    return max((place for place, turn in enumerate(failure.turns[: at + 1]) if lost & {*turn.facts}), default=at)


def _fault_of(suspect: Suspect) -> Fault:
    best = suspect.best
    at = _turn_to_quote(best)
    text = best.text if at is None else best.turns[at].text
    words = sentence(text, best.fault, suspect.recipe, suspect.shrunk and bool(suspect.repeats))
    return Fault(
        case=best.case,
        outcome=best.outcome,
        fault=best.fault,
        sentence=f"At turn {at + 1}, {words.replace('The call', 'the call', not text)}" if at else words,
        result=best.id,
        first_result=suspect.first.id,
        found_at=suspect.found_at,
        mild_at=suspect.mild_at,
        cause="flaky" if suspect.repeats is False else best.cause or "unknown",
        shrunk=suspect.shrunk,
        repeats=suspect.repeats,
        second_voice=suspect.second_voice,
        holds_in_second_voice=suspect.holds_in_second_voice,
        holds_at_full_window=suspect.holds_at_full_window,
    )


def _archive_of(fair: Sequence[tuple[Result, Recipe]]) -> list[ArchiveCell]:
    archive, calls, ids = Archive(), Counter[Cell](), {}
    for result, recipe in fair:
        candidate = Candidate(result.case, recipe)
        archive.add(candidate, observation_of(result))
        calls[Cell(result.case, result.outcome, snr_band(recipe.snr_db))] += 1
        ids[candidate] = result.id
    return [
        ArchiveCell(**cell._asdict(), calls=calls[cell], result=ids[elite.candidate], fitness=elite.seen.fitness)
        for cell, elite in archive.elites.items()
    ]


def _breaking_of(fair: Sequence[tuple[Result, Recipe]], failing_without_noise: Container[str]) -> list[Breaking]:
    """The most fragile case first. No SNR breaks a case that fails without noise."""
    by_case = group_by((one.case, (recipe.snr_db, one.failed)) for one, recipe in fair if recipe.snr_db is not None)
    estimates = [
        Breaking(
            case=case,
            calls=len(calls),
            failures=sum(failed for _, failed in calls),
            snr_db=None if case in failing_without_noise else breaking_snr_db(calls),
            fails_without_noise=case in failing_without_noise,
            lowest_tried_db=min(calls)[0],
            highest_tried_db=max(calls)[0],
            highest_failure_db=max((snr_db for snr_db, failed in calls if failed), default=None),
        )
        for case, calls in by_case.items()
    ]
    return sorted(estimates, key=lambda one: (one.snr_db is None, -(one.snr_db or 0), -one.failures, one.case))
