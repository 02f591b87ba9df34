"""Whether a phone call went as it did because the listening caller acted on something that it misheard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..corpora.case import Move
from .doubt import OWN_TEXT, SECOND_HEARING, misheard, own_text
from .false_claims import FALSE_CLAIM
from .transcript import Exchange, Judgement
from .turn_taking import NO_HANG_UP
from .whole_call import GAVE_UP

# Told what to expect, Whisper sometimes skips the sentence that holds it. Such a hearing is no better.
LEAST_KEPT = 0.7

_GIVING = ("answer", "repeat", "tentative")
_LEAVING = ("close", "hang up")
_LOST = ("pardon", "hang up", "give up")


class Step(NamedTuple):
    """What the caller does, apart from its wording."""

    move: Move | Literal["hang up", "give up"]
    about: frozenset[str] = frozenset()
    """The facts that it gives, or the option that it picks."""

    def does(self, other: "Step") -> bool:
        is_alike = self.move == other.move or (self.move in _GIVING and other.move in _GIVING)
        return is_alike and other.about <= self.about


@dataclass(frozen=True)
class Decision:
    index: int | None
    """That of the exchange whose reply the caller heard. None for the greeting."""
    heard: str
    step: Step
    step_on: Callable[[str], Step]
    """What the caller would have done at this point on hearing other words."""
    heard_again: Callable[[], str]


def unless_caller_slipped(
    verdict: Judgement,
    decisions: Sequence[Decision],
    exchanges: Sequence[Exchange],
    judge: Callable[[Sequence[Exchange]], Judgement],
) -> Judgement:
    """`inconclusive` if a better reading of some reply calls for another step, which the caller never made up for."""
    if not _could_be_callers(verdict):
        return verdict
    for at, decision in enumerate(decisions):
        so_far = exchanges[: 0 if decision.index is None else decision.index + 1]
        if verdict.outcome == "wrong" and so_far and judge(so_far).outcome == "wrong":
            break
        own = own_text(so_far[-1]) if so_far else None
        # A recogniser all but never errs into the very value that is expected, so a pass is not heard again.
        if verdict.outcome == "pass" and not own:
            continue
        if (other := own or decision.heard_again()) == decision.heard:
            continue
        due = decision.step_on(other)
        is_better = bool(own) or (due.move not in _LOST and len(other) >= LEAST_KEPT * len(decision.heard))
        if is_better and _matters(verdict, decision.step, due) and not _made_up_for(due, decisions[at:]):
            line = so_far[-1].line if so_far else None
            return misheard(decision.heard, OWN_TEXT if own else SECOND_HEARING, other, line)
    return verdict


def _could_be_callers(verdict: Judgement) -> bool:
    """Nothing that a caller says excuses a crash, silence, bad timing or a false claim."""
    if verdict.at or verdict.outcome == "inconclusive":
        return verdict.fault in (NO_HANG_UP, GAVE_UP)
    return verdict.outcome not in ("error", "crash", "silent") and verdict.fault != FALSE_CLAIM


def _matters(verdict: Judgement, taken: Step, due: Step) -> bool:
    if verdict.outcome == "pass":
        left_early = taken.move in _LEAVING and due.move in (*_GIVING, "confirm", "correct")
        return left_early or (taken.move == "confirm" and due.move in ("correct", "decline"))
    if verdict.outcome == "wrong":  # A caller who says no, or nothing, has asked for no action.
        return taken.move in (*_GIVING, "confirm")
    if taken.move in _LEAVING and due.move in _LEAVING:
        return verdict.fault == NO_HANG_UP
    return due.move != "escalate"  # By then the agent had used up the caller's patience.


def _made_up_for(due: Step, since: Sequence[Decision]) -> bool:
    """In a loop, the caller may run out of patience before it says the same thing once more."""
    is_loop = due.move == "repeat" and any(later.step.move == "escalate" for later in since[1:])
    return is_loop or any(later.step.does(due) for later in since)
