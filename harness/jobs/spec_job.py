"""What the spec jobs that call an agent share: checking the inputs, opening the models and writing the run folder."""

import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ...audio.support.cache import write_atomically
from ...audio.support.errors import BadlineError
from ...corpora.grid import Conditions
from ...corpora.specs.loading import load_spec
from ...corpora.specs.model import Spec
from ...corpora.specs.testsmith import SpecTest, SpecTests
from ...corpora.stored import write_cases, write_json
from ...fitness.gate import GateCheck
from ..agents.kinds import DEFINITION_SUFFIXES
from ..calls.clip_renderer import ClipRenderer
from ..calls.opening import recogniser_for
from ..calls.parallel import Progress
from ..calls.plan import PlannedCall, input_paths
from ..config.settings import Settings, files_in_use
from ..config.specs import settings_for
from ..demo_agents.factory import BANK
from ..llm.client import Llm, open_llm
from ..records.results import Result
from ..records.run_folder import RESULTS_FILE, SPEC_FILE, Run
from ..records.spec import SpecRecord
from ..records.summary import RunFacts, summarise
from ..specs.agent_source import AgentSource, Trial
from ..specs.defined_agent.fit import check_fit
from ..specs.defined_agent.source import definition_source
from ..specs.prompt_agent.source import PromptSource, prompt_source
from ..specs.suite_runner import SuiteRunner
from .out_folder import check_out, claimed, dated_folder
from .run import RUN_FILES, results_log, write_outputs
from .spec_tests import SUITE_FILES, tests_of, write_suites

AGENT_FILE, EDITS_FILE, MISSING_FILE = "agent.yaml", "edits.diff", "missing-tests.yaml"
_EDITABLE = "Give a definition file (DEFINITION.yaml or demo-bank), or a language model (chat+http://HOST/v1)."


@dataclass
class SpecJob:
    spec: Spec
    settings: Settings
    tests: SpecTests
    start: AgentSource
    suite_runner: SuiteRunner
    folder: Path
    llm: Llm | None
    facts: RunFacts
    clock: float
    results: list[Result] = field(default_factory=list)

    def calls(self, tests: Sequence[SpecTest]) -> list[PlannedCall]:
        cases = list({test.case.id: test.case for test in tests}.values())
        return [*self.suite_runner.on_text(cases), *self.suite_runner.in_noise(cases)]

    def write(self, name: str, text: str) -> None:
        write_atomically(self.folder / name, text.encode())

    def run_on_record(self, agent_source: AgentSource, tests: Sequence[SpecTest]) -> list[Trial]:
        """These calls are the run that the folder holds."""
        calls = self.calls(tests)
        write_cases(self.folder, {call.case.id: call.original or call.case for call in calls}.values())
        with results_log(self.folder / RESULTS_FILE) as (self.results, record):
            return self.suite_runner.run_on_record(agent_source, calls, self.folder, record)

    @property
    def sound(self) -> str | None:
        given = [name for name in Conditions.model_fields if name in self.settings.model_fields_set | {"snr"}]
        values = {name: getattr(self.settings, name) for name in given}
        listed = [f"{name} {', '.join(map(_shown, own))}" for name, own in values.items() if isinstance(own, tuple)]
        return None if self.settings.text_only else "; ".join(listed)

    def finish(self, record: SpecRecord, trials: Sequence[Trial], gate: list[GateCheck]) -> Run:
        metered = self.start if isinstance(self.start, PromptSource) else self.llm
        record.llm = metered.usage if metered else None
        facts = replace(self.facts, seconds=time.monotonic() - self.clock)
        summary = summarise(self.results, self.settings, facts)
        summary = summary.judged(all(check.held for check in gate), gate, facts.warnings)
        cases = {trial.case.id: trial.case for trial in reversed(trials)}
        finished = Run(self.folder, summary, self.results, cases, spec=record)
        write_json(self.folder / SPEC_FILE, record)
        write_outputs(finished)
        return finished


@contextmanager
def open_spec_job(
    path: Path, options: Mapping[str, Any], progress: Progress | None, *inputs: Path
) -> Iterator[SpecJob]:
    """`inputs` are further files that --out must not hold."""
    started, clock = datetime.now(UTC), time.monotonic()
    spec = load_spec(path)
    settings = settings_for(spec, path, options)
    agent, folder = settings.agent or "", settings.out or dated_folder("runs")
    definition = _definition_file(agent)
    check_out(folder, settings.overwrite, *inputs, *files_in_use(agent, options), path)
    with ExitStack() as stack:
        if llm := open_llm(settings):
            stack.enter_context(closing(llm))
        if definition:
            start = definition_source(definition, settings.timeout)
            check_fit(start.draft.definition, definition, spec, path)
        else:
            start = stack.enter_context(closing(prompt_source(agent, settings, spec, llm)))
        with closing(start.open()) as opened:
            name = agent if definition else opened.name
        tests, renderer = tests_of(spec, settings.seed, llm), ClipRenderer()
        recogniser = None if settings.text_only else recogniser_for(settings, recurring=True)
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="badline-")))
        suite_runner = SuiteRunner(settings, renderer, recogniser, scratch, progress)
        recipes = [call.recipe for call in suite_runner.in_noise([test.case for test in tests.every]) if call.recipe]
        check_out(folder, settings.overwrite, *input_paths(path, (), recipes))
        warnings = [*renderer.open_voices(recipes), *_already_known(start, tests)]
        facts = RunFacts(path.name, name, recogniser.name if recogniser else None, started, 0, warnings, None)
        names = (*RUN_FILES, *SUITE_FILES, SPEC_FILE, AGENT_FILE, EDITS_FILE, MISSING_FILE)
        stack.enter_context(claimed(folder, names, settings.overwrite))
        write_suites(folder, tests)
        try:
            yield SpecJob(spec, settings, tests, start, suite_runner, folder, llm, facts, clock)
        except KeyboardInterrupt as interrupt:
            if (saved := folder / AGENT_FILE).is_file():
                flag = "--agent" if definition else "--config"
                interrupt.add_note(f"{saved} has the edits so far. To go on, give it as {flag}, with another --out.")
            raise


def _definition_file(agent: str) -> Path | None:
    """None for a language model."""
    if agent.startswith("chat+"):
        return None
    if agent == "demo-bank":
        return BANK
    if agent.endswith(DEFINITION_SUFFIXES) and "://" not in agent:
        return Path(agent.removeprefix("demo-bank:")).expanduser()
    problem = "badline cannot edit this kind of agent, though `spec tests` can test it" if agent else "none was given"
    raise BadlineError(f"--agent: {problem}. {_EDITABLE}")


def _already_known(start: AgentSource, tests: SpecTests) -> list[str]:
    lines = {tests.split.wording(line) for line in start.as_yaml().splitlines()}
    known = [test for test in tests.hidden if tests.split.wording(test.case.text) in lines]
    if not known:
        return []
    return [
        f'The agent already holds the words of {len(known)} of the hidden tests, such as "{known[0].case.text}", '
        "which flatters HPR. Keep the seed that it was compiled with."
    ]


def _shown(value: object) -> str:
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
