"""What a search stores beside its results."""

from typing import Literal

from pydantic import BaseModel

from ...fitness.transcript import SAFE_FAILURES, Cause, Outcome
from ...fitness.weaknesses.weakness import Weakness

SEARCH_FORMAT = 1

Purpose = Literal["search", "control", "shrink", "confirm", "root_cause", "measure"]


class Fault(BaseModel):
    """One case going wrong in one way, on a fair clip. A check that is None was not made."""

    case: str
    outcome: Outcome
    fault: str
    sentence: str
    result: str
    """The id of the shrunk call, or else of the mildest one."""
    first_result: str
    found_at: int
    """The calls spent when it first showed."""
    mild_at: int | None
    """The calls spent when it first showed on a mild clip."""
    cause: Cause
    shrunk: bool = False
    repeats: bool | None = None
    second_voice: str | None = None
    holds_in_second_voice: bool | None = None
    holds_at_full_window: bool | None = None

    @property
    def is_safe(self) -> bool:
        """The agent asked again or passed the caller on."""
        return self.outcome in SAFE_FAILURES

    @property
    def counts(self) -> bool:
        """Whether it is held against the agent: it is not safe, and no repeat has refuted it."""
        return not self.is_safe and self.repeats is not False


class ArchiveCell(BaseModel):
    case: str
    outcome: Outcome
    band: str
    """One of `fitness.search.archive.BANDS`."""
    calls: int
    result: str
    """The id of its fittest call."""
    fitness: int


class Breaking(BaseModel):
    """From a case's fair calls in noise, with whatever other effects the search tried."""

    case: str
    calls: int
    failures: int
    snr_db: float | None
    """The highest SNR at which the fitted failure rate is a half or more. None if there is no such SNR."""
    fails_without_noise: bool = False
    lowest_tried_db: float
    highest_tried_db: float
    highest_failure_db: float | None


class SearchRecord(BaseModel):
    version: int = SEARCH_FORMAT
    strategy: str
    budget: int
    spent: dict[Purpose, int]
    refused: int
    """Candidates that the realism gate turned away before they cost a call."""
    snr_db: tuple[float, float]
    faults: list[Fault]
    """The most severe first, then the mildest."""
    weaknesses: list[Weakness] = []
    """Those that showed with fresh callers: the worst first, and then those that may be ours."""
    did_not_recur: list[str] = []
    """The subjects that no fresh caller failed on."""
    unmeasured: list[str] = []
    """The subjects for which no calls or clips were left."""
    clips: int = 0
    """How many were rendered and transcribed."""
    recalled: int = 0
    """Clips whose transcripts the agent had already had, so that they cost no call."""
    agent_repeats_itself: bool | None = None
    """None if it was never given the same transcripts twice."""
    archive: list[ArchiveCell]
    breaking: list[Breaking]
