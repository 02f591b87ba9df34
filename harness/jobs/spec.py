"""The `spec compile`, `spec mutate` and `spec regress` jobs. Each writes a run folder; see `Run.spec`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...corpora.case import Case
from ...corpora.specs.loading import load_spec
from ...corpora.specs.probes import ProbeKind, write_probes
from ...corpora.specs.testsmith import SpecTest, invariant_tests
from ...corpora.yaml_writer import suite_yaml
from ...fitness.gate import EVERY_CALL, GateCheck, GatedCall, check_gate, scopes_of
from ..calls.parallel import Progress
from ..config.keywords import takes_options
from ..records.run_folder import Run
from ..records.spec import Compilation, Figure, Regression, SpecRecord, Stage
from ..specs.agent_source import AgentSource, Trial
from ..specs.compiler import Compiler
from ..specs.figures import coverage, figure
from ..specs.mutation import MutationTest, mutation_score
from .spec_job import AGENT_FILE, EDITS_FILE, MISSING_FILE, SpecJob, open_spec_job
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
    with open_spec_job(Path(spec), {**options, "agent": agent and str(agent), "out": out}, progress) as job:
        compiled, compilation, figures = _compile(job)
        record, trials = _measure(job, compiled, [], mutate)
        record.compilation, record.figures = compilation, [*figures, *record.figures]
        return job.finish(record, trials, _visible_gate(job, trials))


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
    with open_spec_job(Path(spec), {**options, "agent": agent and str(agent), "out": out}, progress) as job:
        record, trials = _measure(job, job.start, [], mutate=True)
        record.job = "mutate"
        score = record.figures[-1].text
        if not score.total:
            job.facts.warnings.append("No mutant misbehaved where the agent itself behaves. Compile it first.")
        return job.finish(record, trials, [_all_of("mutants killed", score.count, score.total)])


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
    with open_spec_job(Path(new), {**options, "agent": agent and str(agent), "out": out}, progress, Path(old)) as job:
        old_tests = tests_of(earlier, job.settings.seed, job.llm)
        invariant = [_as_earlier(test) for test in invariant_tests(old_tests, job.spec)]
        before = job.suite_runner.run_tests(job.start, job.calls(invariant))
        compiled, compilation, figures = _compile(job)
        record, trials = _measure(job, compiled, invariant, mutate)
        had_passed = {trial.case.id for trial in before if trial.passed and not trial.result.recipe}
        broken = [one.case.id for one in trials if one.case.id in had_passed and not (one.passed or one.result.recipe)]
        surs = [figure("SURS", "before", invariant, before), figure("SURS", "after", invariant, trials)]
        record.job, record.compilation, record.figures = "regress", compilation, [*figures, *record.figures, *surs]
        record.regression = Regression(
            old_spec=Path(old).name, changed=len(old_tests.every) - len(invariant), broken=broken
        )
        held = len(had_passed) - len(broken)
        unbroken = [_all_of("the old tests that passed before", held, len(had_passed))] if had_passed else []
        return job.finish(record, trials, [*_visible_gate(job, trials), *unbroken])


def _compile(job: SpecJob) -> tuple[AgentSource, Compilation, list[Figure]]:
    """Text comes first, since it is quick, and a call in noise cannot pass while its logic is wrong."""

    def measured(agent_source: AgentSource, stage: Stage) -> list[Figure]:
        return _pass_rates(job, stage, job.suite_runner.run_tests(agent_source, job.calls(job.tests.every)))

    def save(agent_source: AgentSource) -> None:
        job.write(AGENT_FILE, agent_source.as_yaml())

    save(job.start)
    figures = measured(job.start, "before")
    visible = job.calls(job.tests.visible)
    compiler = Compiler(job.start, job.suite_runner.run_tests, job.settings.max_edits, save)
    compilation = compiler.compile([call for call in visible if not call.recipe])
    if any(call.recipe for call in visible):
        figures += measured(compiler.agent_source, "after text")
        compilation = compiler.compile(visible)
    kept = (edit for edit in compilation.edits if edit.verdict == "kept")
    job.write(EDITS_FILE, "".join(f"# {' '.join(edit.reason.split())}\n{edit.diff}\n" for edit in kept))
    return compiler.agent_source, compilation, figures


def _measure(
    job: SpecJob, agent_source: AgentSource, earlier: Sequence[SpecTest], mutate: bool
) -> tuple[SpecRecord, list[Trial]]:
    # An old test that the new spec has too is called once, under its new tags.
    trials = job.run_on_record(agent_source, [*earlier, *job.tests.every])
    record = SpecRecord(
        job="compile",
        spec=job.spec.name,
        sound=job.sound,
        figures=_pass_rates(job, "after", trials),
        coverage=coverage(job.spec, job.tests, trials),
    )
    if mutate:
        written = write_probes(job.spec, job.tests.split, job.settings.seed)
        probes: list[tuple[ProbeKind, Case]] = [(kind, one.case) for kind, one in written]
        testing = MutationTest(agent_source, job.suite_runner, [test.case for test in job.tests.visible], probes)
        record.mutants = testing.run()
        record.figures.append(mutation_score(record.mutants, in_noise=not job.settings.text_only))
        if testing.missing_tests:
            job.write(MISSING_FILE, suite_yaml(testing.missing_tests.values()))
    return record, trials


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
