"""What a listening caller's own moves say about how a call went."""

from collections.abc import Mapping

from ..corpora.case import Line, Move, Response
from .transcript import Judgement

ABANDONED = "abandoned"
GAVE_UP = "gave up"


def lines_that(move: Move, lines: Mapping[str, Line]) -> dict[str, Response]:
    return {name: line for name, line in lines.items() if isinstance(line, Response) and line.move == move}


def abandonment(lines: Mapping[str, Line], was_handed_off: bool) -> Judgement | None:
    """If the caller lost patience, which is never a pass, whatever the agent had done by then."""
    for name, line in lines_that("escalate", lines).items():
        if was_handed_off:
            return Judgement("handoff", line.reason, "handoff", name)
        return Judgement("unmet", f"{line.reason}, and got none", ABANDONED, name)
    return None


def _excuses(line: Response, verdict: Judgement) -> bool:
    """To refuse something or to leave excuses no wrong action. A yes or a request may."""
    if verdict.outcome == "wrong":
        return line.move not in ("decline", "close")
    return verdict.outcome in ("handoff", "reprompt", "unmet")


def unless_callers_doing(verdict: Judgement, lines: Mapping[str, Line]) -> Judgement:
    """`inconclusive` where the caller, and not the agent, may be why the call went as it did."""
    if verdict.outcome in ("error", "crash", "silent"):
        return verdict
    for name, line in lines.items():
        if isinstance(line, Response) and line.departure and _excuses(line, verdict):
            return Judgement("inconclusive", f"{verdict.reason}, but {line.departure}", GAVE_UP, name)
    tentative = lines_that("tentative", lines)
    # An agent that acts on the first value, before the caller can change it, has done as it was told.
    if tentative and not (lines_that("change", lines) or lines_that("escalate", lines)):
        reason = 'the call was over before the caller could change their mind. Drop the habit "changes" from this case'
        return Judgement("inconclusive", reason, GAVE_UP, next(iter(tentative)))
    if verdict.outcome in ("handoff", "reprompt", "unmet"):
        for name, guess in lines_that("repeat", lines).items():
            if guess.reason:
                return Judgement("inconclusive", guess.reason, GAVE_UP, name)
    return verdict
