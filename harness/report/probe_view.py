"""What the page of a probe has in place of pass rates by SNR."""

from collections.abc import Sequence

from ...corpora.probing.statement import SIDES, Side, Statement
from ..records.probe import ProbeRecord, ProbeTest
from ..records.result_rows import group_by
from ..records.run_folder import Run
from . import probe_wording as words
from .calls import Json

PROBE_FILTERS = {"statement": "Statement", "side": "Side", "instruction": "Instruction", "changes": "Changes"}


def probe_overview(run: Run, probe: ProbeRecord) -> Json:
    """For probe.html."""
    reasons = group_by((reason, case) for case, reason in probe.audit.invalid.items()) if probe.audit else {}
    return {
        "summary": run.summary,
        "probe": probe,
        "words": words,
        "scripts": {name: words.script_of(case) for name, case in run.cases.items()},
        "calls": {test.case: test.result for test in probe.tests},
        "boundaries": [
            (statement, [_side(probe, statement, side) for side in SIDES]) for statement in words.statements_of(probe)
        ],
        "instructions": _by_instruction(probe.tests),
        "reasons": sorted(reasons.items(), key=lambda group: -len(group[1])),
    }


def _side(probe: ProbeRecord, statement: Statement, side: Side) -> Json:
    tests = words.tests_of(probe, statement, side)
    return {
        "name": side,
        "example": statement.example(side)[-1] if side in statement.sides else None,
        "tests": tests,
        "is_tested": any(test.verdict != "inconclusive" for test in tests),
    }


def _by_instruction(tests: Sequence[ProbeTest]) -> dict[str | None, list[tuple[str, list[ProbeTest]]]]:
    """By what they change, with the plain tests first and then the most used."""
    groups = group_by((test.instruction or words.PLAIN, test) for test in tests)
    ordered = sorted(groups.items(), key=lambda group: (group[1][0].changes or "", -len(group[1]), group[0]))
    by_change: dict[str | None, list[tuple[str, list[ProbeTest]]]] = {}
    for name, own in ordered:
        by_change.setdefault(own[0].changes, []).append((name, own))
    return by_change
