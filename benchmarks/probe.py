"""Probe a sample agent, and put the suite to its seeded faults and to a copy with other words.

python benchmarks/probe.py airline|retail [--text-only] [SEED ...]
"""

import runpy
import sys
import tempfile
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

from badline.fitness.statistics import Share
from badline.harness import Run, probe, run
from badline.harness.records.probe import Audit

SAMPLES = Path(__file__).parent.parent / "samples" / "probe"
BUDGET = 400


def failing(suite: Path, agent: Callable[..., Any]) -> tuple[set[str], int]:
    """The cases that fail on text, and how many there are in all."""

    class OneACall:
        def __init__(self) -> None:
            self._agent = agent()

        def __call__(self, heard: str) -> str:
            return self._agent(heard)

    with tempfile.TemporaryDirectory() as scratch:
        finished = run(suite, OneACall, scratch, text_only=True)
    return {result.case for result in finished.failures}, len(finished.cases)


def boundaries(audit: Audit, cases: Collection[str]) -> tuple[Share, Share]:
    """Those that these tests cover on a side, and on both."""
    sides = [sum(any(case in cases for case in side) for side in one.tests) for one in audit.boundaries]
    return Share(count=len(sides) - sides.count(0), total=len(sides)), Share(count=sides.count(2), total=len(sides))


def report(probed: Run, sample: dict[str, Any]) -> None:
    record, suite = probed.probe, probed.folder / "suite.yaml"
    assert record and record.audit
    every, plain = {test.case for test in record.tests}, {test.case for test in record.tests if not test.instruction}
    caught = {fault: failing(suite, partial(sample["Agent"], fault=fault))[0] for fault in sample["FAULTS"]}
    reworded, in_suite = failing(suite, partial(sample["Agent"], reworded=True))
    alarms = [test for test in record.tests if test.verdict == "fail"]
    print(f"  {record.discovery} conversations on discovery, {len(record.statements)} statements, {len(every)} tests")
    print(f"  inconclusive: {sum(test.verdict == 'inconclusive' for test in record.tests)}")
    for name, cases in (("plain tests", plain), ("all tests", every)):
        on_a_side, on_both = boundaries(record.audit, cases)
        detected = Share(count=sum(bool(cases & own) for own in caught.values()), total=len(caught))
        print(f"  {name}: faults detected {detected}; boundaries reached {on_a_side}, on both sides {on_both}")
    print(f"  missed faults: {[fault for fault, own in caught.items() if not own]}")
    in_sound = sum(test.changes == "sound" for test in alarms)
    print(f"  false alarms, unchanged agent: {Share(count=len(alarms), total=len(every))}, {in_sound} in sound")
    print(f"  false alarms, reworded agent: {Share(count=len(reworded), total=in_suite)}")
    print(f"  explicitly valid: {record.audit.valid}")


def main(name: str, seeds: list[int], text_only: bool) -> None:
    folder = SAMPLES / name
    sample = runpy.run_path(str(folder / "agent.py"))
    for seed in seeds:
        for selector in ("bayes-ucb", "random"):
            with tempfile.TemporaryDirectory() as scratch:
                probed = probe(
                    sample["Agent"],
                    out=scratch,
                    config=folder / "badline.yaml",
                    audit=folder / "spec.yaml",
                    budget=BUDGET,
                    selector=selector,
                    seed=seed,
                    text_only=text_only,
                )
                assert probed.probe
                print(f"{name}, seed {seed}, {selector}: inapplicable attempts {probed.probe.inapplicable}", flush=True)
                report(probed, sample)


if __name__ == "__main__":
    main(sys.argv[1], [int(seed) for seed in sys.argv[2:] if seed.isdecimal()] or [0], "--text-only" in sys.argv)
