"""What `compare` stores in comparison.json."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from ...fitness.paired import Difference
from ...fitness.statistics import Rate
from ...fitness.transcript import Cause, Outcome
from ...fitness.turn_taking import Spread
from .results import Result
from .whole_calls import WholeCalls

COMPARISON_FORMAT = 1

ChangeKind = Literal["new_wrong", "new_crash", "broke", "moved", "fixed"]
"""The worst first."""
DECISIVE: tuple[ChangeKind, ...] = ("new_wrong", "new_crash")
"""One such change fails the comparison, even in a flaky case."""


class Side(BaseModel):
    """One of the two runs."""

    folder: Path
    name: str = ""
    """The folder's, or its path if the other run's folder has the same name."""
    agent: str
    recogniser: str | None
    rate: Rate
    """Over the paired clips of the cases that are not flaky, each clip once."""
    pooled_rate: float
    """Over every paired clip, flaky or not: the mean of the share of its repeats that passed."""
    latency: Spread | None = None
    """Of the replies in all of the run's phone calls."""
    whole_calls: WholeCalls | None = None
    """Over the paired clips, flaky or not, with the new run's reasons and weights."""


class Change(BaseModel):
    """A clip that went differently, with the call of each run that shows it. Audio paths start at that run's folder."""

    kind: ChangeKind
    clip: str
    case: str
    old: Result
    new: Result


class Move(BaseModel):
    """The changes from one outcome to another, with the causes of their failures in each run."""

    old: Outcome
    new: Outcome
    clips: int
    cases: list[str]
    old_causes: dict[Cause, int]
    new_causes: dict[Cause, int]


class Comparison(BaseModel):
    version: int = COMPARISON_FORMAT
    folder: Path = Field(exclude=True)
    verdict: Literal["pass", "fail"]
    old: Side
    new: Side
    difference: Difference
    safe_difference: Difference | None = None
    """The same for the share of clips that passed or failed safely, with a reprompt or a handoff."""
    paired: int
    left_out: dict[str, int]
    """Clips, by reason."""
    flaky_cases: list[str]
    changes: list[Change]
    """The worst first."""
    flaky_changes: list[Change]
    """Those of flaky cases that do not decide the verdict."""
    moves: list[Move] = []
    is_inconclusive: bool = False
    """The new run missed its gate on inconclusive calls. They cannot be paired, so the rest would flatter it."""
    warnings: list[str]

    @property
    def passed(self) -> bool:
        """Whether there was no new wrong action or crash, no significant drop, and few inconclusive calls."""
        return self.verdict == "pass"

    @property
    def whole_calls(self) -> dict[str, WholeCalls]:
        """Under "old" and "new". Empty if there are none."""
        old, new = self.old.whole_calls, self.new.whole_calls
        return {"old": old, "new": new} if old and new else {}

    @property
    def has_latency(self) -> bool:
        """Whether both runs timed their replies. Latency does not decide the verdict."""
        return bool(self.old.latency and self.new.latency)
