"""Probe an agent, and put the suite to the same agent, to a copy with other words and to each seeded fault.

python benchmarks/probe.py NAME ...

A NAME is that of an agent in probe_agents/ or of a folder in samples/probe/.
"""

import os
import runpy
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from badline.corpora.case import Case
from badline.corpora.readers import read_suite
from badline.corpora.yaml_writer import suite_yaml
from badline.fitness.statistics import Share
from badline.harness import probe, run
from badline.harness.report.probe_wording import tallies

AGENTS = Path(__file__).with_name("probe_agents")
SAMPLES = Path(__file__).parent.parent / "samples" / "probe"
BUDGET = 400
CASES_AT_ONCE = 50
"""A fault's run stops at the first batch that catches it."""


class Subject:
    def __init__(self, name: str, scratch: Path) -> None:
        self._is_sample, self._scratch = (SAMPLES / name).is_dir(), scratch
        if self._is_sample:
            self._code, self.config = SAMPLES / name / "agent.py", SAMPLES / name / "badline.yaml"
            self.options: dict[str, Any] = {"audit": SAMPLES / name / "spec.yaml"}
        else:
            self._code, self.config = AGENTS / f"{name}.py", AGENTS / f"{name}.probe.yaml"
            self.options = {"openers": AGENTS / f"{name}.openers.txt"}
        self.faults: Sequence[str] = list(self._module()["FAULTS"])

    def _module(self, fault: str | None = None, reworded: bool = False) -> dict[str, Any]:
        for name, value in {"AGENT_FAULT": fault, "AGENT_REWORDED": "1" * reworded}.items():
            os.environ.update({name: value}) if value else os.environ.pop(name, None)
        return runpy.run_path(str(self._code))

    def agent(self, fault: str | None = None, reworded: bool = False) -> Callable[..., Any]:
        base, settings = self._module(fault, reworded)["Agent"], {"fault": fault, "reworded": reworded}
        own = {"__init__": lambda agent: base.__init__(agent, **settings)} if self._is_sample else {}
        return type("Agent", (base,), own)

    def outcomes(self, cases: Sequence[Case], agent: Callable[..., Any]) -> dict[str, str]:
        """Of the cases that do not pass."""
        suite = self._scratch / "part.yaml"
        suite.write_text(suite_yaml(cases))
        with TemporaryDirectory() as out:
            results = run(suite, agent, out, config=self.config, text_only=True, workers=1).results
        return {one.case: one.outcome for one in results if not (one.passed or one.control)}

    def catches(self, cases: Sequence[Case], fault: str) -> bool:
        agent = self.agent(fault)
        batches = (cases[at : at + CASES_AT_ONCE] for at in range(0, len(cases), CASES_AT_ONCE))
        return any({*self.outcomes(batch, agent).values()} - {"inconclusive"} for batch in batches)


def measure(name: str, scratch: Path) -> None:
    subject = Subject(name, scratch)
    options = {"config": subject.config, "budget": BUDGET, "text_only": True, "workers": 1, **subject.options}
    probed = probe(subject.agent(), out=scratch / "out", **options)
    assert probed.probe
    print(name, *(f"  {label}: {text}" for label, text in tallies(probed.probe).items()), sep="\n")
    calls = {result.case: result for result in probed.results}
    for test in (test for test in probed.probe.tests if test.verdict == "fail"):
        lines = " / ".join(turn.keys or turn.text for turn in calls[test.case].turns)
        print(f"  suspect {test.case} ({test.instruction or 'plain'}): {lines}\n    {test.evidence}")
    cases, alarming = read_suite(probed.folder / "suite.yaml"), set[str]()
    for label, reworded in (("unchanged", False), ("reworded", True)):
        outcomes = subject.outcomes(cases, subject.agent(reworded=reworded))
        failed = {case for case, outcome in outcomes.items() if outcome != "inconclusive"}
        alarms = Share(count=len(failed), total=len(cases))
        print(f"  false alarms, {label}: {alarms}; inconclusive: {len(outcomes) - len(failed)}", flush=True)
        alarming |= failed if not reworded else set()
    missed = [one for one in subject.faults if not subject.catches([c for c in cases if c.id not in alarming], one)]
    caught = Share(count=len(subject.faults) - len(missed), total=len(subject.faults))
    print(f"  faults caught: {caught}; missed: {missed}", flush=True)


if __name__ == "__main__":
    sys.path.append(str(AGENTS))  # Some of the agents share a module.
    for agent_name in sys.argv[1:]:
        with TemporaryDirectory() as folder:
            measure(agent_name, Path(folder))
