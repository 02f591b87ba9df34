"""What the page of a probe has in place of pass rates by SNR."""

from itertools import groupby

from ...corpora.probing.statement import SIDES, Said, Side, Statement
from ..records.probe import ProbeRecord
from ..records.result_rows import group_by
from ..records.run_folder import Run
from . import probe_wording as words
from .calls import Json

PROBE_FILTERS = {"statement": "Statement", "side": "Side", "instruction": "Instruction", "changes": "Changes"}


def probe_overview(run: Run, probe: ProbeRecord) -> Json:
    """For probe.html."""
    reasons = group_by((reason, case) for case, reason in probe.audit.invalid.items()) if probe.audit else {}
    by_name = group_by((test.instruction or words.PLAIN, test) for test in probe.tests)
    # By what they change, with the plain tests first and then the most used.
    ordered = sorted(by_name.items(), key=lambda group: (group[1][0].changes or "", -len(group[1]), group[0]))
    return {
        "summary": run.summary,
        "probe": probe,
        "words": words,
        "scripts": {name: words.script_of(case) for name, case in run.cases.items()},
        "calls": {test.case: test.result for test in probe.tests},
        "boundaries": [
            (statement, [_side(probe, statement, side) for side in SIDES]) for statement in words.statements_of(probe)
        ],
        "instructions": {key: list(own) for key, own in groupby(ordered, lambda group: group[1][0].changes)},
        "reasons": sorted(reasons.items(), key=lambda group: -len(group[1])),
    }


def _shown(statement: Statement, side: Side) -> Said:
    """The line that the condition is about, with the reply that shows the behaviour."""
    example = statement.example(side)
    at = len(example) - 1 if not statement.endings or statement.kind == "service" else statement.line_of(side)
    at += bool(statement.endings) and statement.kind == "input" and side == "otherwise"
    return example[at].model_copy(update={"reply": example[statement.telling.get(side, -1)].reply})


def _side(probe: ProbeRecord, statement: Statement, side: Side) -> Json:
    tests = words.tests_of(probe, statement, side)
    return {
        "name": side,
        "example": _shown(statement, side) if side in statement.sides else None,
        "tests": tests,
        "is_tested": any(test.verdict != "inconclusive" for test in tests),
    }
