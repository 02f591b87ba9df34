"""What `compare` stores in comparison.json."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from ...fitness.paired import Difference
from ...fitness.statistics import Rate
from ...fitness.turn_taking import Spread
from .results import Result

COMPARISON_FORMAT = 1


class Side(BaseModel):
    """One of the two runs."""

    folder: Path
    agent: str
    recogniser: str | None
    rate: Rate
    """Over the paired clips of the cases that are not flaky, each clip once."""
    pooled_rate: float
    """Over every paired clip, flaky or not: the mean of the share of its repeats that passed."""
    latency: Spread | None = None
    """Of the replies in all of the run's phone calls."""


class Change(BaseModel):
    """A clip that went differently, with the call of each run that shows it. Audio paths start at that run's folder."""

    kind: Literal["new_wrong", "broke", "fixed"]
    clip: str
    case: str
    old: Result
    new: Result


class Comparison(BaseModel):
    version: int = COMPARISON_FORMAT
    folder: Path = Field(exclude=True)
    verdict: Literal["pass", "fail"]
    old: Side
    new: Side
    difference: Difference
    paired: int
    left_out: dict[str, int]
    """Clips, by reason."""
    flaky_cases: list[str]
    changes: list[Change]
    """The worst first. The clips of flaky cases are in `flaky_changes`, and do not decide the verdict."""
    flaky_changes: list[Change]
    warnings: list[str]

    @property
    def passed(self) -> bool:
        """Whether there was no new wrong action and no significant drop."""
        return self.verdict == "pass"

    @property
    def has_latency(self) -> bool:
        """Whether both runs timed their replies. Latency does not decide the verdict."""
        return bool(self.old.latency and self.new.latency)
