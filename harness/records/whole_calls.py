"""The figures by which whole calls are given a go or a no-go, as summary.json and comparison.json store them."""

from pydantic import BaseModel

from ...fitness.statistics import Rate, Share
from ...fitness.transcript import Outcome


class CallFigures(BaseModel):
    """In each rate, `passed` counts the calls that it is true of. Only a wrong call can be in two of the last five."""

    calls: int
    """Those that were judged."""
    inconclusive: int
    completed: Rate
    """Every expectation held. A case that expects nothing cannot show this or `contained`, and is left out of both."""
    contained: Rate
    """Completed, and with no person."""
    handed_off: Rate
    abandoned: Rate
    """The caller was left with nobody: by losing patience and getting no person, or by a crash or a silence."""
    wrong: Rate
    unfinished: Rate
    """It ended with an expectation unmet, in none of those ways."""
    turns: float | None
    """The mean over completed calls, as `seconds` is."""
    seconds: float | None
    repeats: float | None
    """The mean, over all calls, of the lines in which the caller repeats or corrects something."""


class Reason(BaseModel):
    name: str
    share: float | None = None
    """Of the traffic that the suite covers."""
    figures: CallFigures
    by_condition: dict[str, CallFigures]
    """The mildest first."""


class Loss(BaseModel):
    """The calls that failed on one thing, such as a fact."""

    topic: str
    question: str
    """The agent's commonest words for it. Empty for the opening."""
    calls: int
    turns: list[int]
    """Counted from 1."""
    outcomes: dict[Outcome, int]


class OpenQuestion(BaseModel):
    """Why some calls were inconclusive."""

    question: str | None
    fact: str | None
    """The one to add, as `name: value`."""
    reason: str
    """That of the first call."""
    calls: int
    cases: list[str]


class WholeCalls(BaseModel):
    overall: Reason
    """Weighted by traffic if the reasons have shares. Its counts are never weighted."""
    reasons: list[Reason]
    traffic_covered: float | None = None
    """The share of all traffic, when the weights add up to less than the whole."""
    is_timed: bool
    """Whether `seconds` was measured on a phone line. If not, it is an estimate from the number of words."""
    facts: dict[str, Rate]
    """How often each was captured at the first try, the worst first."""
    lost_at_turn: dict[int, Share]
    """Out of the calls that got that far."""
    losses: list[Loss]
    open_questions: list[OpenQuestion]

    @property
    def is_weighted(self) -> bool:
        return any(reason.share is not None for reason in self.reasons)
