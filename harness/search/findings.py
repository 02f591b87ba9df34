"""From a search's calls to its record."""

import re
from collections import Counter
from collections.abc import Sequence

from ...audio.recipe import Recipe
from ...corpora.readers.names import fact_name
from ...fitness.cause import escaped, find_cause
from ...fitness.search.archive import Archive, Cell, snr_band
from ...fitness.search.shrink import sentence
from ...fitness.search.space import Candidate
from ...fitness.transcript import Cause
from ..config.settings import Settings
from ..records.results import Result
from ..records.search import ArchiveCell, Fault, SearchRecord
from .call_budget import CallBudget
from .exploration import observation_of
from .fault_checks import Suspect
from .fragility import breaking_of, fair_calls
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
    fair = fair_calls(results)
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
        breaking=breaking_of(call_budget),
    )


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
