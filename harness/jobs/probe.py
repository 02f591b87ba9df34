"""The `probe` job: discover an agent's policies, test both sides of each, and write a suite and a run folder."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ...audio.support.cache import write_atomically
from ...audio.support.errors import BadlineError
from ...corpora.probing.instructions import Instruction, read_instructions
from ...corpora.probing.statement_file import read_statements, statements_yaml
from ...corpora.readers import read_suite
from ...corpora.stored import write_cases, write_json, write_json_lines
from ...corpora.yaml_writer import suite_yaml
from ..agents.kinds import takes_sound
from ..calls.opening import agent_and_recogniser, rules_of
from ..calls.parallel import Progress
from ..calls.plan import locate_suite
from ..calls.runner import Runner
from ..config.keywords import takes_options
from ..config.settings import Settings, files_in_use, load_settings
from ..llm.client import open_llm
from ..probing.audit import load_auditor
from ..probing.prober import Prober
from ..records.run_folder import PROBE_FILE, RESULTS_FILE, Run
from ..records.summary import RunFacts, summarise
from .out_folder import check_out, claimed, dated_folder
from .run import RUN_FILES, results_log, write_outputs

SUITE_FILE, SUSPECTS_FILE, STATEMENTS_FILE = "suite.yaml", "suspects.yaml", "statements.yaml"
PROBE_FILES = (*RUN_FILES, PROBE_FILE, SUITE_FILE, SUSPECTS_FILE, STATEMENTS_FILE)


@takes_options
def probe(
    agent: str | Callable[..., Any] | None = None,
    openers: str | Path | None = None,
    out: str | Path | None = None,
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Spend `budget` conversations on learning the agent's boundaries and testing them. See `Run.probe`.

    If it is stopped, what was found by then is saved.
    """
    settings = load_settings({**options, "openers": openers, "out": out})
    given = read_statements(settings.statements) if settings.statements else None
    if given is not None and all(statement.struck for statement in given):
        raise BadlineError(f"{settings.statements}: no statement is left to test. Remove `struck: true` from one.")
    requests = _opening_requests(settings) if given is None else []
    instructions = read_instructions([settings.instructions] if settings.instructions else [])
    auditor = load_auditor(settings.audit) if settings.audit else None
    if takes_sound(agent or settings.agent):
        raise BadlineError(
            "--agent: probe improvises in text, and this agent takes only sound. Probe the text agent behind it, "
            f"and then run {SUITE_FILE} against this one."
        )
    folder = settings.out or dated_folder("runs")
    inputs = (settings.openers, settings.statements, settings.instructions, settings.audit)
    check_out(folder, settings.overwrite, *filter(None, inputs), *files_in_use(agent or settings.agent, options))
    started, clock = datetime.now(UTC), time.monotonic()
    llm = open_llm(settings)
    with ExitStack() as holding_folder:
        with closing(llm) if llm else nullcontext(), agent_and_recogniser(agent, settings) as (opened, recogniser):
            holding_folder.enter_context(claimed(folder, PROBE_FILES, settings.overwrite))
            stopped: BaseException | None = None
            with results_log(folder / RESULTS_FILE) as (results, record):
                prober = Prober(Runner(opened, recogniser, rules_of(settings), folder, record), settings, progress, llm)
                try:
                    prober.adopt(given) if given is not None else prober.discover(requests)
                    prober.test(instructions)
                except (BadlineError, KeyboardInterrupt) as error:
                    stopped = error
        found = prober.record()
        results = [result for result in results if result.case in prober.cases]
        if auditor:
            by_id = {result.id: result for result in results}
            found.audit = auditor.audit([(prober.cases[test.case], by_id[test.result]) for test in found.tests])
        facts = RunFacts(
            suite=(settings.statements or settings.openers or Path()).name,
            agent=opened.name,
            recogniser=recogniser.name if recogniser else None,
            started=started,
            seconds=time.monotonic() - clock,
            warnings=[*prober.warnings, *_unfollowed(instructions, settings)],
            stopped_by=None if stopped is None else str(stopped) or "The probe was interrupted.",
        )
        summary = summarise(results, settings, facts)
        # Tests are chosen for what they may show, so their pass rate is no measure and has no gate.
        summary = summary.judged(not prober.suspects, [], facts.warnings)
        finished = Run(folder, summary, results, prober.cases, probe=found)
        write_cases(folder, prober.cases.values())
        write_json_lines(folder / RESULTS_FILE, results)  # Now with the verdicts.
        write_json(folder / PROBE_FILE, found)
        texts = {
            STATEMENTS_FILE: statements_yaml(found.statements),
            SUITE_FILE: prober.passed and suite_yaml(prober.passed),
            SUSPECTS_FILE: prober.suspects and suite_yaml(prober.suspects),
        }
        for name, text in texts.items():
            if text:
                write_atomically(folder / name, text.encode())
        write_outputs(finished)
        if isinstance(stopped, KeyboardInterrupt):
            stopped.add_note(f"What was found by then is in {folder}.")
        if stopped:
            raise stopped
    return finished


def _unfollowed(instructions: Mapping[str, Instruction], settings: Settings) -> list[str]:
    """A warning for each of the user's instructions that had to be left out."""
    if not settings.instructions or (settings.llm and "writer" in settings.llm_roles):
        return []
    catalogue = read_instructions()
    return [
        f'{settings.instructions}: "{name}" has words alone, so it was left out. Add `say` or `value`, or use --llm'
        for name, one in instructions.items()
        if one.needs_a_writer and one != catalogue.get(name)
    ]


def _opening_requests(settings: Settings) -> list[str]:
    if settings.openers is None:
        raise BadlineError("No openers were given. Add --openers FILE, with a few opening requests, one a line.")
    requests = list(dict.fromkeys(case.text for case in read_suite(locate_suite(settings.openers)) if case.text))
    if not requests:
        raise BadlineError(f"{settings.openers}: no case has any text. Write the opening requests out.")
    return requests
