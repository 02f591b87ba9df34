"""The `spec compile`, `spec mutate` and `spec regress` jobs. Each writes a run folder; see `Run.spec`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from ...corpora.case import Case
from ...corpora.specs.loading import load_spec
from ...corpora.specs.probes import ProbeKind, write_probes
from ...corpora.specs.testsmith import SpecTest, invariant_tests
from ...corpora.yaml_writer import suite_yaml
from ...fitness.gate import EVERY_CALL, GateCheck, GatedCall, check_gate, scopes_of
from ..calls.parallel import Progress
from ..config.specs import CompileOptions, MutateOptions
from ..records.run_folder import Run
from ..records.spec import Compilation, Figure, Regression, SpecRecord, Stage
from ..specs.blueprint import Blueprint, Trial
from ..specs.compiler import Compiler
from ..specs.figures import coverage, figure
from ..specs.mutation import MutationTest, mutation_score
from .spec_tests import tests_of
from .workbench import AGENT_FILE, EDITS_FILE, MISSING_FILE, Workbench, workbench

ON_TEXT, IN_NOISE = "the visible tests on text", "the visible tests in noise"


def spec_compile(
    spec: str | Path,
    agent: str | Path | None = None,
    out: str | Path | None = None,
    *,
    mutate: bool = False,
    progress: Progress | None = None,
    **options: Unpack[CompileOptions],
) -> Run:
    """Edit the agent until it passes the visible tests, and save it as agent.yaml in `out`."""
    with workbench(Path(spec), {**options, "agent": agent and str(agent), "out": out}, progress) as bench:
        compiled, compilation, figures = _compile(bench)
        record, trials = _measure(bench, compiled, [], mutate)
        record.compilation, record.figures = compilation, [*figures, *record.figures]
        return bench.finish(record, trials, _visible_gate(bench, trials))


def spec_mutate(
    spec: str | Path,
    agent: str | Path | None = None,
    out: str | Path | None = None,
    *,
    progress: Progress | None = None,
    **options: Unpack[MutateOptions],
) -> Run:
    """Give the agent one fault at a time, and count the faults that the visible tests catch."""
    with workbench(Path(spec), {**options, "agent": agent and str(agent), "out": out}, progress) as bench:
        record, trials = _measure(bench, bench.start, [], mutate=True)
        record.job = "mutate"
        score = record.figures[-1].text
        if not score.total:
            bench.facts.warnings.append("No mutant misbehaved where the agent itself behaves. Compile it first.")
        return bench.finish(record, trials, [_all_of("mutants killed", score.count, score.total)])


def spec_regress(
    old: str | Path,
    new: str | Path,
    agent: str | Path | None = None,
    out: str | Path | None = None,
    *,
    mutate: bool = False,
    progress: Progress | None = None,
    **options: Unpack[CompileOptions],
) -> Run:
    """Compile an agent that was built for `old` with the tests of `new` alone, and see what else it broke."""
    earlier = load_spec(Path(old))
    with workbench(Path(new), {**options, "agent": agent and str(agent), "out": out}, progress, Path(old)) as bench:
        old_tests = tests_of(earlier, bench.settings.seed, bench.llm)
        invariant = [_as_earlier(test) for test in invariant_tests(old_tests, bench.spec)]
        before = bench.examiner.examine(bench.start, bench.calls(invariant))
        compiled, compilation, figures = _compile(bench)
        record, trials = _measure(bench, compiled, invariant, mutate)
        had_passed = {trial.case.id for trial in before if trial.passed and not trial.result.recipe}
        broken = [one.case.id for one in trials if one.case.id in had_passed and not (one.passed or one.result.recipe)]
        surs = [figure("SURS", "before", invariant, before), figure("SURS", "after", invariant, trials)]
        record.job, record.compilation, record.figures = "regress", compilation, [*figures, *record.figures, *surs]
        record.regression = Regression(
            old_spec=Path(old).name, changed=len(old_tests.every) - len(invariant), broken=broken
        )
        held = len(had_passed) - len(broken)
        unbroken = [_all_of("the old tests that passed before", held, len(had_passed))] if had_passed else []
        return bench.finish(record, trials, [*_visible_gate(bench, trials), *unbroken])


def _compile(bench: Workbench) -> tuple[Blueprint, Compilation, list[Figure]]:
    """Text comes first, since it is quick, and a call in noise cannot pass while its logic is wrong."""

    def measured(blueprint: Blueprint, stage: Stage) -> list[Figure]:
        return _pass_rates(bench, stage, bench.examiner.examine(blueprint, bench.calls(bench.tests.every)))

    def save(blueprint: Blueprint) -> None:
        bench.write(AGENT_FILE, blueprint.as_yaml())

    save(bench.start)
    figures = measured(bench.start, "before")
    visible = bench.calls(bench.tests.visible)
    compiler = Compiler(bench.start, bench.examiner.examine, bench.settings.max_edits, save)
    compilation = compiler.compile([call for call in visible if not call.recipe])
    if any(call.recipe for call in visible):
        figures += measured(compiler.blueprint, "after text")
        compilation = compiler.compile(visible)
    kept = (edit for edit in compilation.edits if edit.verdict == "kept")
    bench.write(EDITS_FILE, "".join(f"# {' '.join(edit.reason.split())}\n{edit.diff}\n" for edit in kept))
    return compiler.blueprint, compilation, figures


def _measure(
    bench: Workbench, blueprint: Blueprint, earlier: Sequence[SpecTest], mutate: bool
) -> tuple[SpecRecord, list[Trial]]:
    # An old test that the new spec has too is called once, under its new tags.
    trials = bench.examine_on_record(blueprint, [*earlier, *bench.tests.every])
    record = SpecRecord(
        job="compile",
        spec=bench.spec.name,
        sound=bench.sound,
        figures=_pass_rates(bench, "after", trials),
        coverage=coverage(bench.spec, bench.tests, trials),
    )
    if mutate:
        written = write_probes(bench.spec, bench.tests.split, bench.settings.seed)
        probes: list[tuple[ProbeKind, Case]] = [(kind, one.case) for kind, one in written]
        testing = MutationTest(blueprint, bench.examiner, [test.case for test in bench.tests.visible], probes)
        record.mutants = testing.run()
        record.figures.append(mutation_score(record.mutants, in_noise=not bench.settings.text_only))
        if testing.missing_tests:
            bench.write(MISSING_FILE, suite_yaml(testing.missing_tests.values()))
    return record, trials


def _pass_rates(bench: Workbench, stage: Stage, trials: Sequence[Trial]) -> list[Figure]:
    return [figure("VPR", stage, bench.tests.visible, trials), figure("HPR", stage, bench.tests.hidden, trials)]


def _as_earlier(test: SpecTest) -> SpecTest:
    return replace(test, case=test.case.model_copy(update={"tags": test.case.tags | {"split": "earlier"}}))


def _visible_gate(bench: Workbench, trials: Sequence[Trial]) -> list[GateCheck]:
    """On text, every test must pass. The user's limits are for the calls in noise."""
    calls = [
        GatedCall(one.outcome, scopes_of(one.snr_label, one.tags) | {IN_NOISE} if one.recipe else frozenset([ON_TEXT]))
        for one in (trial.result for trial in trials if trial.case.tags["split"] == "visible")
    ]

    def in_noise(limits: Mapping[str, float]) -> dict[str, float]:
        return {IN_NOISE if scope == EVERY_CALL else scope: limit for scope, limit in limits.items()}

    checks = check_gate(
        calls, in_noise(bench.settings.min_pass_rate) | {ON_TEXT: 1}, in_noise(bench.settings.max_wrong)
    )
    return [check for check in reversed(checks) if check.calls]


def _all_of(scope: str, count: int, total: int) -> GateCheck:
    share = count / total if total else None
    return GateCheck(measure="min_pass_rate", scope=scope, limit=1, value=share, calls=total, held=share == 1)
