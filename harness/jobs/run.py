"""The `run` job: play every planned call to the agent, and write the run folder."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from ...audio.support.cache import write_atomically
from ...audio.support.errors import BadlineError, suggest
from ...corpora.grid import Conditions
from ...corpora.kept import portable_case
from ...corpora.lazy import picked
from ...corpora.stored import CASES_FILE, write_cases, write_json, write_json_lines
from ...fitness.gate import scopes_of
from ..calls.clip_renderer import AUDIO_FOLDER
from ..calls.opening import DIAL_IT, agent_and_recogniser, check_timing_is_measurable, required_agent
from ..calls.parallel import Progress
from ..calls.plan import Plan, holds_clips, make_plan
from ..config.addresses import is_phone_address
from ..config.keywords import takes_options
from ..config.settings import Settings, files_in_use, load_settings, refuse_idle_conditions
from ..records.journal import journal, read_journal
from ..records.marks import MARKS_FILE
from ..records.results import RUN_FORMAT, Result, snr_label
from ..records.run_folder import JUNIT_FILE, MARKDOWN_FILE, REPORT_FILE, RESULTS_FILE, SUMMARY_FILE, Run
from ..records.summary import RunFacts, summarise
from ..report import write_report
from ..report.junit import junit_xml
from ..report.markdown import run_markdown
from ..telephony.transports import open_transport
from .calling import ClusterCalling, LocalCalling, calling_on_cluster
from .inputs import inputs_of_plan
from .out_folder import dated_folder
from .resuming import Job, check_job_folder, resumable

RUN_FILES = (AUDIO_FOLDER, RESULTS_FILE, CASES_FILE, SUMMARY_FILE, JUNIT_FILE, REPORT_FILE, MARKDOWN_FILE, MARKS_FILE)


@takes_options
def run(
    suite: str | Path | None = None,
    agent: str | Callable[..., Any] | None = None,
    out: str | Path | None = None,
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Evaluate a suite file, a generated folder or a kept folder. The options are the command's flags.

    A gate that does not hold is no error: see `Run.passed`. If the job cannot be done, BadlineError is raised,
    after any calls that were made have been saved. `resume=True` carries on from them.
    """
    settings, plan = plan_run({**options, "suite": suite, "out": out}, agent)
    agent = settings.agent if agent is None else agent
    folder, clock = settings.out or dated_folder("runs"), time.monotonic()
    with ExitStack() as holding_folder:
        with _calling(agent, settings, plan, folder) as calling:
            inputs = inputs_of_plan(plan, settings, "run")
            job = Job(
                command="run",
                shard=settings.shard,
                case_places=plan.case_places,
                calls=len(plan.calls),
                inputs=inputs.with_agent(agent, calling.agent_name, calling.recogniser_name),
            )
            job = holding_folder.enter_context(resumable(folder, job, RUN_FILES, settings))
            write_cases(folder, plan.cases.values())
            stopped: BaseException | None = None
            try:
                calling.finish(plan.calls, earlier_results(folder), progress)
            except (BadlineError, KeyboardInterrupt) as error:
                stopped = error
        job.warnings = calling.warnings
        facts = RunFacts(
            suite=plan.suite.resolve().name,
            agent=calling.agent_name,
            recogniser=calling.recogniser_name,
            started=job.started,
            seconds=time.monotonic() - clock,
            warnings=job.warnings,
            stopped_by=None if stopped is None else str(stopped) or "The run was interrupted. --resume carries on.",
            shard=settings.shard,
        )
        results = plan.in_order(read_journal(Result, folder / RESULTS_FILE, RUN_FORMAT))
        cases = {name: portable_case(case) for name, case in plan.cases.items()}
        finished = Run(folder, summarise(results, settings, facts), results, cases)
        write_json_lines(folder / RESULTS_FILE, results)
        write_outputs(finished)
        if stopped:
            raise stopped
    return finished


@contextmanager
def _calling(
    agent: str | Callable[..., Any] | None, settings: Settings, plan: Plan, folder: Path
) -> Iterator[LocalCalling | ClusterCalling]:
    if settings.cluster:
        with calling_on_cluster(required_agent(agent), settings, folder, plan.warnings) as on_cluster:
            yield on_cluster
        return
    with agent_and_recogniser(agent, settings) as (opened, recogniser):
        yield LocalCalling(opened, recogniser, settings, folder, plan.open_voices())


def plan_run(options: Mapping[str, Any], agent: str | Callable[..., Any] | None = None) -> tuple[Settings, Plan]:
    """Everything that can be checked without the agent or a model."""
    settings = load_settings(options)
    conditions = [name for name in Conditions.model_fields if options.get(name) is not None]
    if conditions and settings.suite and holds_clips(settings.suite):
        raise BadlineError(
            f"--{conditions[0]}: the clips in {settings.suite} are already made, and are played as they are. "
            "Leave this option out, or run the suite file."
        )
    refuse_idle_conditions(options, settings)
    plan, agent = make_plan(settings), agent or settings.agent
    check_timing_is_measurable(plan.cases.values(), agent)
    if is_phone_address(agent):
        open_transport(agent, settings)  # It checks the address, and dials nothing.
    elif options.get("max_latency") is not None:
        raise BadlineError(f"--max-latency: only a phone line shows latency. {DIAL_IT}")
    check_job_folder(settings, *plan.inputs, *files_in_use(agent, options))
    scopes = {scope for call in plan.calls for scope in scopes_of(snr_label(call.recipe), call.case.tags)}
    for option in ("min_pass_rate", "max_wrong"):
        limits = getattr(settings, option)
        # A config file serves other suites and modes too, so there a scope may match nothing.
        if options.get(option) is not None and (unknown := limits.keys() - scopes):
            raise BadlineError(
                f'--{option.replace("_", "-")}: no call is in "{min(unknown)}". {suggest(min(unknown), scopes)}'
            )
    return settings, plan.shard(settings.shard)


def earlier_results(folder: Path) -> Sequence[Result]:
    """What a stopped job left, less the calls that failed on our side. Its verdict goes, since it will be stale."""
    for name in (SUMMARY_FILE, JUNIT_FILE, MARKDOWN_FILE, REPORT_FILE):
        (folder / name).unlink(missing_ok=True)
    return picked(read_journal(Result, folder / RESULTS_FILE, RUN_FORMAT), lambda result: result.outcome != "error")


@contextmanager
def results_log(path: Path) -> Iterator[tuple[list[Result], Callable[[Result], None]]]:
    """A journal for a job that has a budget, and goes back to its results."""
    results: list[Result] = []
    with journal(path) as append:

        def record(result: Result) -> None:
            append(result)
            results.append(result)

        yield results, record


def write_outputs(finished: Run) -> None:
    write_json(finished.folder / SUMMARY_FILE, finished.summary)
    write_atomically(finished.folder / JUNIT_FILE, junit_xml(finished))
    write_atomically(finished.folder / MARKDOWN_FILE, run_markdown(finished).encode())
    write_report(finished)
