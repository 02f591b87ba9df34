"""The options that only `evolve` has. They are top-level keys of badline.yaml."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ...corpora.grid import CommaList

MOST_BUDGET = 100_000


class SearchOptions(BaseModel):
    budget: Annotated[int, Field(ge=1, le=MOST_BUDGET)] = 300
    strategy: Literal["evolve", "random"] = "evolve"
    effects: CommaList[str] | None = None
    max_effects: Annotated[int, Field(ge=0)] = 3
    shrink_share: Annotated[float, Field(ge=0, le=1)] = 1.0
    """The most of the budget that is set aside for controls, shrinking and confirming."""
