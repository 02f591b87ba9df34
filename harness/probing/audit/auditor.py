"""Which tests a source explicitly defines, and which of its boundaries they cover."""

from collections.abc import Sequence
from dataclasses import replace

from ....corpora.case import Case
from ....fitness.statistics import Share
from ...records.probe import Audit, AuditedBoundary
from ...records.results import Result
from .boundaries import Key, boundaries_of, condition_sides, policy_sides
from .lines import LineReader, Undefined
from .source import Source
from .validity import check_blocked, check_example, check_figures
from .walk import Walk
from .whole_call import sides_of_whole_call


class Auditor:
    """It reads the lines as they were said, and never a test's verdict or the reply that was judged."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._reader = LineReader(source)

    def audit(self, tests: Sequence[tuple[Case, Result]]) -> Audit:
        boundaries = {
            key: AuditedBoundary(name=name, sides=sides, tests=([], []))
            for key, (name, sides) in boundaries_of(self._source).items()
        }
        by_case = {case.id: (case, result) for case, result in tests}
        invalid: dict[str, str] = {}
        for case, result in by_case.values():
            try:
                sides = self._sides_tested(case, result)
            except Undefined as reason:
                invalid[case.id] = str(reason)
                continue
            for key, is_first in sides:
                if key in boundaries:
                    boundaries[key].tests[not is_first].append(case.id)
        valid = Share(count=len(by_case) - len(invalid), total=len(by_case))
        return Audit(source=self._source.name, valid=valid, invalid=invalid, boundaries=list(boundaries.values()))

    def _sides_tested(self, case: Case, result: Result) -> list[tuple[Key, bool]]:
        """Raises `Undefined` for a test that is not explicitly valid."""
        if case.ending:
            return sides_of_whole_call(self._source, self._reader, case, result)
        source, expect = self._source, case.turns[-1].expect
        lines = [turn.keys or turn.text for turn in case.turns]
        replies = [turn.reply or "" for turn in result.turns[: len(lines) - 1]]
        demands = Walk(source, self._reader).demands(lines, replies)
        last = demands[-1]
        if case.tags.get("expects") == "blocked":
            # A request that opens a call may itself leave out what the agent needs.
            behaviour = check_blocked(expect, source, replace(last, is_stalled=last.is_stalled or len(lines) == 1))
        else:
            behaviour = check_example(expect, source, last)
        check_figures(expect, source, last, lines)
        conditions = condition_sides(source, self._reader, (lines, replies), demands, (behaviour, expect))
        return [*policy_sides(last), *conditions]
