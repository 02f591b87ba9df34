"""The options of `evolve`."""

from typing import Annotated, Literal

from pydantic import Field

from ...corpora.grid import CommaList
from ...corpora.option import EVOLVE, PROBE, SEARCH, SPACE, Option
from .agent import StrictOptions

CLIPS_PER_CALL = 8
MOST_CLIPS = 1800
"""Under ten minutes on two cores."""


class SearchOptions(StrictOptions):
    budget: Annotated[
        int,
        Field(ge=1, le=100_000),
        Option(EVOLVE | PROBE, "Agent calls, controls and shrinking included. Default: {default}.", "N", SEARCH),
        Option(PROBE, "Conversations, discovery included. Default: {default}.", "N"),
    ] = 300
    max_clips: Annotated[
        int | None,
        Field(ge=1, le=1_000_000),
        Option(
            EVOLVE,
            f"Clips to transcribe, which bounds the time. Default: {CLIPS_PER_CALL} a call, up to {MOST_CLIPS}.",
            "N",
            SEARCH,
        ),
    ] = None
    strategy: Annotated[
        Literal["evolve", "random", "distinct"],
        Option(EVOLVE, "evolve (default), random, or distinct: random, with no transcript twice.", "NAME", SEARCH),
    ] = "evolve"
    shrink_share: Annotated[
        float,
        Field(ge=0, le=1),
        Option(
            EVOLVE,
            "The most of the budget for examining and measuring what is found, from 0 to 1. Default: {default}.",
            "SHARE",
            SEARCH,
        ),
    ] = 1.0
    fresh_callers: Annotated[
        int,
        Field(ge=0, le=10_000),
        Option(EVOLVE, "The most on whom each weakness is measured. Default: {default}.", "N", SEARCH),
    ] = 32
    effects: Annotated[
        CommaList[str] | None, Option(EVOLVE, "Such as accent,tempo,burst, or none. Default: all.", "NAME", SPACE)
    ] = None
    max_effects: Annotated[
        int, Field(ge=0), Option(EVOLVE, "In one call, beside the noise. Default: {default}.", "N", SPACE)
    ] = 3

    @property
    def most_clips(self) -> int:
        """`random` plays each of its clips, so its budget bounds them already."""
        by_budget = CLIPS_PER_CALL * self.budget
        return self.max_clips or (by_budget if self.strategy == "random" else min(by_budget, MOST_CLIPS))
