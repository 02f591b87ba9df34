"""Judging the callers of a weakness together, by its limits."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ...corpora.case import Case, WeaknessLimit
from ...fitness.gate import GateCheck, check_weakness
from ...fitness.weaknesses.edits import HeardLine
from ...fitness.weaknesses.trial import Subject, Trial
from .results import Result


@dataclass(frozen=True)
class WeaknessVerdict:
    id: str
    known_failure: bool
    checks: list[GateCheck]
    """That of its rate, and then any other that does not hold."""

    @property
    def held(self) -> bool:
        return all(check.held for check in self.checks)


@dataclass(frozen=True, slots=True)
class _Call:
    fair: bool
    passed: bool | None
    known_failure: bool
    shows: bool
    fails_heard_right: bool


def weakness_verdicts(results: Iterable[Result], cases: Collection[Case]) -> list[WeaknessVerdict]:
    """One for each weakness that the cases are played for, even if none of its calls was made."""
    played = {case.id: (case, case.weakness) for case in cases if case.weakness}
    calls: dict[WeaknessLimit, list[_Call]] = {limit: [] for _, limit in played.values()}
    for result in results if played else ():
        if result.case in played and not result.control:
            case, limit = played[result.case]
            calls[limit].append(_call_of(result, case, limit))
    return [_verdict(limit, own) for limit, own in calls.items()]


def _call_of(result: Result, case: Case, limit: WeaknessLimit) -> _Call:
    """Where the agent does not tell what it heard, any failure may be the weakness."""
    spoken = [turn for turn in result.turns if turn.text and not turn.keys]
    is_blind = any(turn.heard is None for turn in spoken) or all(turn.heard is None for turn in result.turns)
    lines = tuple(HeardLine(turn.line, turn.text, turn.heard) for turn in result.turns if turn.heard is not None)
    trial = Trial(result.id, case, result.recipe, lines, result.outcome)
    shows = result.failed and (is_blind or trial.shows(Subject(limit.kind, limit.subject)))
    heard_right = result.failed and not shows and all(edit.is_only_spelling for edit in trial.edits)
    return _Call(result.fair, result.passed, result.known_failure, shows, heard_right)


def _verdict(limit: WeaknessLimit, calls: Sequence[_Call]) -> WeaknessVerdict:
    """The subject may be heard right, as after a change of recogniser, so a broken agent needs the other two checks."""
    fair = [call for call in calls if call.fair]
    judged = [call for call in fair if call.passed is not None]
    checks = [check_weakness("max_rate", limit.id, [call.shows for call in judged], limit.max_rate)]
    backstops = (
        check_weakness("max_rate_heard_right", limit.id, [call.fails_heard_right for call in judged], limit.max_rate),
        check_weakness("max_failing", limit.id, [not call.passed for call in fair], limit.max_failing),
    )
    checks += [check for check in backstops if judged and not check.held]
    # A test that could judge nothing is not known to fail.
    return WeaknessVerdict(limit.id, bool(judged) and all(call.known_failure for call in calls), checks)
