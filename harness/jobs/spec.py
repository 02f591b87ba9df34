"""The `spec compile`, `spec mutate` and `spec regress` jobs. Each writes a run folder; see `Run.spec`.

One that is stopped saves what it has found, and `resume=True` carries on from there.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...corpora.case import Case
from ...corpora.specs.loading import load_spec
from ...corpora.specs.probes import ProbeKind, write_probes
from ...corpora.specs.testsmith import SpecTest, invariant_tests
from ...fitness.gate import EVERY_CALL, GateCheck, GatedCall, check_gate, scopes_of
from ..calls.parallel import Progress
from ..config.keywords import takes_options
from ..records.run_folder import Run
from ..records.spec import Figure, Regression, Stage
from ..specs.agent_source import AgentSource, Trial
from ..specs.compiler import Compiler
from ..specs.figures import coverage, figure
from ..specs.mutation import MutationTest, mutation_score
from .spec_job import SpecJob, run_spec_job
from .spec_tests import tests_of

ON_TEXT, IN_NOISE = "the visible tests on text", "the visible tests in noise"


@takes_options
def spec_compile(
    spec: str | Path,
    agent: str | Path | None = None,
    out: str | Path | None = None,
    *,
    mutate: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Edit the agent until it passes the visible tests, and save it as agent.yaml in `out`."""

    def work(job: SpecJob) -> None:
        job.gate = _visible_gate(job, _measure(job, _compile(job), [], mutate))

    given = {**options, "agent": agent and str(agent), "out": out}
    return run_spec_job("compile", work, Path(spec), given, progress, mutate)


@takes_options
def spec_mutate(
    spec: str | Path,
    agent: str | Path | None = None,
    out: str | Path | None = None,
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Give the agent one fault at a time, and count the faults that the visible tests catch."""

    def work(job: SpecJob) -> None:
        _measure(job, job.start, [], mutate=True)
        score = job.record.figures[-1].text
        if not score.total:
            job.job.warnings.append("No mutant misbehaved where the agent itself behaves. Compile it first.")
        job.gate = [_all_of("mutants killed", score.count, score.total)]

    given = {**options, "agent": agent and str(agent), "out": out}
    return run_spec_job("mutate", work, Path(spec), given, progress, mutate=True)


@takes_options
def spec_regress(
    old: str | Path,
    new: str | Path,
    agent: str | Path | None = None,
    out: str | Path | None = None,
    *,
    mutate: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Compile an agent that was built for `old` with the tests of `new` alone, and see what else it broke."""
    earlier = load_spec(Path(old))

    def work(job: SpecJob) -> None:
        old_tests = tests_of(earlier, job.settings.seed, job.llm)
        invariant = [_as_earlier(test) for test in invariant_tests(old_tests, job.spec)]
        before = job.suite_runner.run_tests(job.start, job.calls(invariant))
        trials = _measure(job, _compile(job), invariant, mutate)
        had_passed = {trial.case.id for trial in before if trial.passed and not trial.result.recipe}
        broken = [one.case.id for one in trials if one.case.id in had_passed and not (one.passed or one.result.recipe)]
        job.record.figures += [figure("SURS", "before", invariant, before), figure("SURS", "after", invariant, trials)]
        job.record.regression = Regression(
            old_spec=Path(old).name, changed=len(old_tests.every) - len(invariant), broken=broken
        )
        held = len(had_passed) - len(broken)
        unbroken = [_all_of("the old tests that passed before", held, len(had_passed))] if had_passed else []
        job.gate = [*_visible_gate(job, trials), *unbroken]

    given = {**options, "agent": agent and str(agent), "out": out}
    return run_spec_job("regress", work, Path(new), given, progress, mutate, Path(old))


def _compile(job: SpecJob) -> AgentSource:
    """Text comes first, since it is quick, and a call in noise cannot pass while its logic is wrong."""
    compiler = Compiler(job.start, job.suite_runner.run_tests, job.settings.max_edits, job.save)

    def measure(stage: Stage) -> None:
        trials = job.suite_runner.run_tests(compiler.agent_source, job.calls(job.tests.every))
        job.record.figures += _pass_rates(job, stage, trials)

    job.record.compilation = compiler.record
    job.save(job.start)
    measure("before")
    visible = job.calls(job.tests.visible)
    compiler.compile(on_text := [call for call in visible if not call.recipe])
    if job.record.job == "compile":  # A new version changes no more than it must.
        compiler.take_precaution(on_text)
    if any(call.recipe for call in visible):
        measure("after text")
        compiler.compile(visible)
    return compiler.agent_source


def _measure(job: SpecJob, source: AgentSource, earlier: Sequence[SpecTest], mutate: bool) -> list[Trial]:
    # An old test that the new spec has too is called once, under its new tags.
    record, trials = job.record, job.run_on_record(source, [*earlier, *job.tests.every])
    record.figures += _pass_rates(job, "after", trials)
    record.coverage = coverage(job.spec, job.tests, trials)
    if mutate:
        written = write_probes(job.spec, job.tests.split, job.settings.seed)
        probes: list[tuple[ProbeKind, Case]] = [(kind, one.case) for kind, one in written]
        testing = MutationTest(source, job.suite_runner, [test.case for test in job.tests.visible], probes)
        record.mutants, job.missing_tests = testing.records, testing.missing_tests
        testing.run()
        record.figures.append(mutation_score(testing.records, in_noise=not job.settings.text_only))
    return trials


def _pass_rates(job: SpecJob, stage: Stage, trials: Sequence[Trial]) -> list[Figure]:
    return [figure("VPR", stage, job.tests.visible, trials), figure("HPR", stage, job.tests.hidden, trials)]


def _as_earlier(test: SpecTest) -> SpecTest:
    return replace(test, case=test.case.model_copy(update={"tags": test.case.tags | {"split": "earlier"}}))


def _visible_gate(job: SpecJob, trials: Sequence[Trial]) -> list[GateCheck]:
    """On text, every test must pass. The user's limits are for the calls in noise."""
    calls = [
        GatedCall(one.outcome, scopes_of(one.snr_label, one.tags) | {IN_NOISE} if one.recipe else frozenset([ON_TEXT]))
        for one in (trial.result for trial in trials if trial.case.tags["split"] == "visible")
    ]

    def in_noise(limits: Mapping[str, float]) -> dict[str, float]:
        return {IN_NOISE if scope == EVERY_CALL else scope: limit for scope, limit in limits.items()}

    checks = check_gate(calls, in_noise(job.settings.min_pass_rate) | {ON_TEXT: 1}, in_noise(job.settings.max_wrong))
    return [check for check in reversed(checks) if check.calls]


def _all_of(scope: str, count: int, total: int) -> GateCheck:
    share = count / total if total else None
    return GateCheck(measure="min_pass_rate", scope=scope, limit=1, value=share, calls=total, held=share == 1)
