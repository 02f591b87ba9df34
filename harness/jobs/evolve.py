"""The `evolve` job: search for the mildest fair calls that break an agent, and write a run folder."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ...audio.recognisers import at_full_window
from ...audio.support.errors import BadlineError
from ...corpora.kept import portable_case
from ...corpora.stored import write_cases, write_json, write_json_lines
from ...fitness.search.strategies import STRATEGIES
from ..calls.opening import agent_and_recogniser, check_timing_is_measurable, rules_of
from ..calls.parallel import Progress
from ..calls.plan import PlannedCall, input_paths
from ..calls.reporting_check import ReportingCheck
from ..calls.runner import Runner
from ..config.keywords import takes_options
from ..config.settings import files_in_use
from ..records.results import Result
from ..records.run_folder import RESULTS_FILE, SEARCH_FILE, Run
from ..records.summary import RunFacts, summarise
from ..search.call_budget import CallBudget, Request
from ..search.findings import record_of
from ..search.scheduler import Scheduler
from .out_folder import dated_folder
from .resuming import Job, check_job_folder, resumable
from .run import RUN_FILES, earlier_results, results_log, write_outputs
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
    job = prepare({**options, "suite": suite, "out": out})
    settings = job.settings
    check_timing_is_measurable(job.cases.values(), agent or settings.agent)
    inputs = input_paths(job.suite, job.cases.values(), job.bare_recipes)
    check_job_folder(settings, *inputs, *files_in_use(agent or settings.agent, options))
    with ExitStack() as holding_folder:
        return _search(job, settings.agent if agent is None else agent, holding_folder, progress)


def _search(
    job: Prepared, agent: str | Callable[..., Any] | None, holding_folder: ExitStack, progress: Progress | None
) -> Run:
    settings = job.settings
    folder, clock = settings.out or dated_folder("runs"), time.monotonic()
    with agent_and_recogniser(agent, settings) as (opened, recogniser):
        warnings = job.renderer.open_voices(job.bare_recipes)
        recogniser_name = recogniser.name if recogniser else None
        asked = Job(command="evolve", inputs=job.inputs.with_agent(agent, opened.name, recogniser_name))
        started = holding_folder.enter_context(resumable(folder, asked, (*RUN_FILES, SEARCH_FILE), settings)).started
        write_cases(folder, job.cases.values())
        earlier = list(earlier_results(folder))
        full_window = recogniser and at_full_window(recogniser)
        stopped: BaseException | None = None
        with results_log(folder / RESULTS_FILE) as (made, record):
            seen = ReportingCheck.after(earlier)
            usual, exact = (
                Runner(opened, one, rules_of(settings), folder, record, seen) for one in (recogniser, full_window)
            )

            def make_call(call: PlannedCall, request: Request) -> Result:
                # Through another recogniser, a call says nothing of this pair, and so stays out of the rates.
                aside = request.purpose == "control" or request.full_window
                result = (exact if request.full_window else usual).call_once(call, control=aside)
                if result.outcome == "error":  # A recogniser that is down would use up the whole budget.
                    raise BadlineError(result.reason)
                return result

            call_budget = CallBudget(
                job.cases,
                job.renderer,
                make_call,
                earlier,
                settings.budget,
                settings.calls_at_once,
                progress,
                usual.cut_short,
            )
            strategy = STRATEGIES[settings.strategy](job.space, job.cases.values(), settings.seed)
            scheduler = Scheduler(
                job.cases, job.space, strategy, call_budget, not opened.listens, full_window is not None
            )
            try:
                scheduler.spend(settings.shrink_share)
                seen.check(finished=True)
            except (BadlineError, KeyboardInterrupt) as error:
                stopped = error
    search = record_of(scheduler, call_budget, settings, settings.snr_range)
    results = _in_order(call_budget.results, [*earlier, *made])
    warnings += [f"A clip could not be made: {problem}" for problem in call_budget.problems.values()]
    if call_budget.left and not stopped and not call_budget.problems:
        warnings.append(f"{call_budget.left} calls were not spent: the realism gate admitted no new clip. Widen --snr.")
    facts = RunFacts(
        suite=job.suite.name,
        agent=opened.name,
        recogniser=recogniser_name,
        started=started,
        seconds=time.monotonic() - clock,
        warnings=warnings,
        stopped_by=None if stopped is None else f"{str(stopped) or 'The search was interrupted.'} --resume carries on.",
    )
    summary = summarise(results, settings, facts)
    # A search seeks failures out, so its pass rate is no measure and has no gate.
    found = any(fault.counts for fault in search.faults)
    summary = summary.judged(not found, [], warnings)
    cases = {name: portable_case(case) for name, case in job.cases.items()}
    finished = Run(folder, summary, results, cases, search)
    write_json_lines(folder / RESULTS_FILE, results)  # Now with the causes that later controls gave.
    write_json(folder / SEARCH_FILE, search)
    write_outputs(finished)
    if stopped:
        raise stopped
    return finished


def _in_order(planned: Mapping[str, Result], everything: Sequence[Result]) -> list[Result]:
    """As the search asked for them, then any that were in hand when it was stopped."""
    return [*planned.values(), *(result for result in everything if result.id not in planned)]
