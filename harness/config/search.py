"""The options of `evolve`."""

from typing import Annotated, Literal

from pydantic import Field

from ...corpora.grid import CommaList
from ...corpora.option import EVOLVE, PROBE, SEARCH, SPACE, Option
from .agent import StrictOptions


class SearchOptions(StrictOptions):
    budget: Annotated[
        int,
        Field(ge=1, le=100_000),
        Option(EVOLVE | PROBE, "Agent calls, controls and shrinking included. Default: {default}.", "N", SEARCH),
        Option(PROBE, "Conversations, discovery included. Default: {default}.", "N"),
    ] = 300
    strategy: Annotated[Literal["evolve", "random"], Option(EVOLVE, "evolve (default) or random.", "NAME", SEARCH)] = (
        "evolve"
    )
    shrink_share: Annotated[
        float,
        Field(ge=0, le=1),
        Option(
            EVOLVE,
            "The most of the budget for shrinking and confirming, from 0 to 1. Default: {default}.",
            "SHARE",
            SEARCH,
        ),
    ] = 1.0
    effects: Annotated[
        CommaList[str] | None, Option(EVOLVE, "Such as accent,tempo,burst, or none. Default: all.", "NAME", SPACE)
    ] = None
    max_effects: Annotated[
        int, Field(ge=0), Option(EVOLVE, "In one call, beside the noise. Default: {default}.", "N", SPACE)
    ] = 3
