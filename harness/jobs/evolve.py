"""The `evolve` job: search for the mildest fair calls that break an agent, and write a run folder."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ...audio.recognisers import Recogniser, at_full_window, in_language
from ...audio.support.errors import BadlineError
from ...corpora.case import Case
from ...corpora.kept import portable_case
from ...fitness.search.danger import DangerModel
from ...fitness.search.strategies import STRATEGIES, EvolutionarySearch
from ...fitness.text.expected_values import check_expected_values
from ..calls.hearings import Hearings
from ..calls.languages import language_warnings
from ..calls.llm_use import llm_for
from ..calls.opening import (
    agent_and_recogniser,
    check_timing_is_measurable,
    fetch_judging_model,
    recogniser_for,
    rules_of,
)
from ..calls.parallel import Progress
from ..calls.plan import PlannedCall, input_paths
from ..calls.reporting_check import ReportingCheck
from ..calls.runner import AnyAgent, Runner
from ..config.keywords import takes_options
from ..config.settings import files_in_use
from ..llm.client import Llm
from ..llm.embeddings import shared_embedder
from ..records.result_rows import group_by
from ..records.results import Result
from ..records.run_folder import SEARCH_FILE, Run
from ..records.tool_advice import tool_advice
from ..records.traffic import case_weights
from ..records.unchecked import only_checked
from ..search.agent_memory import AgentMemory
from ..search.call_budget import CallBudget
from ..search.findings import record_of
from ..search.fresh_callers import ROUND
from ..search.request import Request
from ..search.scheduler import Scheduler
from ..search.screening import Recognise, Screening
from ..search.weakness_search import Weaknesses, find_weaknesses
from .inputs import with_agent
from .lifecycle import RUN_FILES, Job
from .search_space import Prepared, prepare
from .weakness_tests import WEAKNESS_FILES, WeaknessTests, finished_weaknesses, run_arguments

WEAKNESS_SHARE = 0.3
"""Of the calls, for root causes and fresh callers."""
FRESH_CLIPS_SHARE = 0.3


@takes_options
def evolve(
    suite: str | Path | None = None,
    agent: str | Callable[..., Any] | None = None,
    out: str | Path | None = None,
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Spend `budget` agent calls on finding faults, and on the weaknesses behind them. See `Run.search`.

    If the search is stopped, the calls made so far are saved, and `resume=True` carries on from them.
    """
    prepared = prepare({**options, "suite": suite, "out": out})
    settings, cases, recipes = prepared.settings, prepared.cases.values(), prepared.bare_recipes
    agent = settings.agent if agent is None else agent
    check_timing_is_measurable(cases, agent)
    job = Job("evolve", settings, *input_paths(prepared.suite, cases, recipes), *files_in_use(agent, options))
    job.warnings += check_expected_values(cases, settings.value_rules) + language_warnings(cases)
    with llm_for(cases, settings) as llm, agent_and_recogniser(agent, settings) as (opened, recogniser):
        inputs = with_agent(prepared.inputs, agent, opened.name, recogniser.name if recogniser else None)
        job.warnings += prepared.renderer.open_voices(recipes)
        spoken = ((voice, case.language) for case in cases for voice in prepared.space.cases[case.id].voices)
        job.warnings += prepared.renderer.mismatched_voices(spoken)
        fetch_judging_model(cases)
        with job.resumable(inputs, (*RUN_FILES, SEARCH_FILE, *WEAKNESS_FILES)):
            arguments = run_arguments(agent, opened.name, settings, options)
            return _search(job, prepared, opened, recogniser, llm, progress, arguments)


def _unsearched(results: Sequence[Result]) -> list[str]:
    """A warning for each case that shows no fault only because none of its calls could be judged."""
    by_case = group_by((result.case, result) for result in results if not result.control)
    return [
        f'The search shows nothing of "{case}", since every call was inconclusive: {calls[0].reason}'
        for case, calls in by_case.items()
        if all(call.outcome == "inconclusive" for call in calls)
    ]


def _search(
    job: Job,
    prepared: Prepared,
    agent: AnyAgent,
    recogniser: Recogniser | None,
    llm: Llm | None,
    progress: Progress | None,
    arguments: list[str],
) -> Run:
    settings, cases = prepared.settings, prepared.cases
    earlier = list(job.earlier_results())
    # For an agent that takes sound, our own recogniser only chooses the clips.
    listener = recogniser or recogniser_for(settings, recurring=True)
    seen, hearings = ReportingCheck.after(earlier), Hearings(recogniser, settings)
    runner = Runner(
        agent, recogniser, rules_of(settings), job.folder, job.journal.append, seen, llm=llm, hearings=hearings
    )

    def make_call(call: PlannedCall, request: Request) -> Result:
        hearing = "full_window" if request.full_window else dict(request.transcripts) or "usual"
        # Through another recogniser, a call says nothing of this pair, and so stays out of the rates.
        result = runner.call_once(call, request.is_control or request.full_window, hearing)
        if result.outcome == "error":  # A recogniser that is down would use up the whole budget.
            raise BadlineError(result.reason)
        return result

    def second_recogniser(case: Case) -> Recognise | None:
        other = settings.finer_causes and hearings.recogniser("other_family", case)
        return _recognising(other) if other else None

    memory = AgentMemory(not agent.listens)
    screening = Screening(
        cases, prepared.renderer, _recognising(listener), memory, settings.most_clips, settings.workers
    )
    budget = CallBudget(
        screening,
        make_call,
        earlier,
        settings.budget,
        settings.calls_at_once,
        progress,
        runner.cut_short,
        runner.control_if_stuck,
    )
    strategy = STRATEGIES[settings.strategy](prepared.space, cases.values(), settings.seed)
    dangers = (
        DangerModel(cases.values(), strategy.key_words, shared_embedder())
        if isinstance(strategy, EvolutionarySearch)
        else None
    )
    has_full_window = bool(recogniser and at_full_window(recogniser))
    scheduler, weaknesses = Scheduler(cases, prepared.space, strategy, dangers, budget, has_full_window), Weaknesses()
    allowance = round(settings.shrink_share * settings.budget)
    calls = min(allowance, round(WEAKNESS_SHARE * settings.budget))
    calls *= calls >= ROUND and settings.fresh_callers > 0
    with job.working():
        scheduler.spend(allowance, calls, round(FRESH_CLIPS_SHARE * settings.most_clips) if calls else 0)
        if calls and scheduler.suspects:
            tests = WeaknessTests(prepared)
            weights = case_weights(cases.values(), settings.tool_roles)
            weaknesses = find_weaknesses(scheduler, budget, calls, cases, weights, tests.new, second_recogniser)
            job.warnings += [*tests.warnings, *weaknesses.warnings]
            scheduler.spend(allowance)
        seen.check(finished=True)
    search = record_of(scheduler, budget, weaknesses, settings, settings.snr_range)
    files = finished_weaknesses(weaknesses, prepared, job.folder, arguments)
    # As the search asked for them, with the causes that later controls gave, then any that were in hand at a stop.
    results = [*budget.results.values(), *(one for one in job.journal.latest() if one.id not in budget.results)]
    job.warnings += [f"A clip could not be made: {problem}" for problem in screening.problems.values()]
    if budget.left and not job.stopped and not screening.problems:
        job.warnings.append(_unspent(budget))
    if memory.repeats_itself is False:
        job.warnings.append(
            "The agent did not always answer the same words in the same way, so repeats were played too."
        )
    job.warnings += _unsearched(results)
    job.warnings += filter(None, [only_checked(cases.values(), settings.max_wer)])
    # A search seeks failures out, so its pass rate is no measure and has no gate.
    summary = job.summarise(prepared.suite.name, results, passed=not any(fault.counts for fault in search.faults))
    summary.tool_advice = tool_advice(results, cases, rules_of(settings))
    portable = {name: portable_case(case) for name, case in cases.items()}
    return job.report(Run(job.folder, summary, results, portable, search), {SEARCH_FILE: search, **files})


def _recognising(recogniser: Recogniser) -> Recognise:
    return lambda case, sound: in_language(recogniser, case.language).transcribe(sound)


def _unspent(budget: CallBudget) -> str:
    unspent, clips = f"{budget.left} calls were not spent", budget.screening.clips
    if budget.screening.clips_left > clips:
        return f"{unspent}: the realism gate admitted no new clip. Widen --snr."
    return f"{unspent}: the agent has had every transcript of the {clips:,} clips. Raise --max-clips to search further."
