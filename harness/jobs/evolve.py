"""The `evolve` job: search for the mildest fair calls that break an agent, and write a run folder."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ...audio.recognisers import Recogniser, at_full_window
from ...audio.support.errors import BadlineError
from ...corpora.kept import portable_case
from ...fitness.search.strategies import STRATEGIES
from ...fitness.text.expected_values import check_expected_values
from ..calls.languages import language_warnings
from ..calls.llm_use import llm_for
from ..calls.opening import agent_and_recogniser, check_timing_is_measurable, fetch_judging_model, rules_of
from ..calls.parallel import Progress
from ..calls.plan import PlannedCall, input_paths
from ..calls.reporting_check import ReportingCheck
from ..calls.runner import AnyAgent, Runner
from ..config.keywords import takes_options
from ..config.settings import files_in_use
from ..llm.client import Llm
from ..records.result_rows import group_by
from ..records.results import Result
from ..records.run_folder import SEARCH_FILE, Run
from ..records.tool_advice import tool_advice
from ..records.unchecked import only_checked
from ..search.call_budget import CallBudget, Request
from ..search.findings import record_of
from ..search.scheduler import Scheduler
from .inputs import with_agent
from .lifecycle import RUN_FILES, Job
from .search_space import Prepared, prepare


@takes_options
def evolve(
    suite: str | Path | None = None,
    agent: str | Callable[..., Any] | None = None,
    out: str | Path | None = None,
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Spend `budget` agent calls on finding faults, and on shrinking and confirming them. See `Run.search`.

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
        with job.resumable(inputs, (*RUN_FILES, SEARCH_FILE)):
            return _search(job, prepared, opened, recogniser, llm, progress)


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
) -> Run:
    settings, cases, space = prepared.settings, prepared.cases, prepared.space
    earlier = list(job.earlier_results())
    seen, full_window = ReportingCheck.after(earlier), recogniser and at_full_window(recogniser)
    usual, exact = (
        Runner(agent, one, rules_of(settings), job.folder, job.journal.append, seen, llm=llm)
        for one in (recogniser, full_window)
    )

    def make_call(call: PlannedCall, request: Request) -> Result:
        # Through another recogniser, a call says nothing of this pair, and so stays out of the rates.
        aside = request.purpose == "control" or request.full_window
        result = (exact if request.full_window else usual).call_once(call, control=aside)
        if result.outcome == "error":  # A recogniser that is down would use up the whole budget.
            raise BadlineError(result.reason)
        return result

    budget = CallBudget(
        cases,
        prepared.renderer,
        make_call,
        earlier,
        settings.budget,
        settings.calls_at_once,
        progress,
        usual.cut_short,
        usual.control_if_stuck,
    )
    strategy = STRATEGIES[settings.strategy](space, cases.values(), settings.seed)
    scheduler = Scheduler(cases, space, strategy, budget, not agent.listens, full_window is not None)
    with job.working():
        scheduler.spend(settings.shrink_share)
        seen.check(finished=True)
    search = record_of(scheduler, budget, settings, settings.snr_range)
    # As the search asked for them, with the causes that later controls gave, then any that were in hand at a stop.
    results = [*budget.results.values(), *(one for one in job.journal.latest() if one.id not in budget.results)]
    job.warnings += [f"A clip could not be made: {problem}" for problem in budget.problems.values()]
    if budget.left and not job.stopped and not budget.problems:
        job.warnings.append(f"{budget.left} calls were not spent: the realism gate admitted no new clip. Widen --snr.")
    job.warnings += _unsearched(results)
    job.warnings += filter(None, [only_checked(cases.values(), settings.max_wer)])
    # A search seeks failures out, so its pass rate is no measure and has no gate.
    summary = job.summarise(prepared.suite.name, results, passed=not any(fault.counts for fault in search.faults))
    summary.tool_advice = tool_advice(results, cases, rules_of(settings))
    portable = {name: portable_case(case) for name, case in cases.items()}
    return job.report(Run(job.folder, summary, results, portable, search), {SEARCH_FILE: search})
