"""A weakness as a test: its cases, the callers who play them, and a limit on how many may fail."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..audio.recipe import Decibels, Recipe
from ..audio.support.cache import draw
from .case import Case
from .grid import Conditions
from .population import Population

WEAKNESS_SUFFIX = ".weakness.yaml"
WEAKNESS_FORMAT = 1


class WeaknessTest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    version: int = WEAKNESS_FORMAT
    id: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,99}$")]
    known_failure: bool = False
    note: str = ""
    kind: Literal["word", "value", "added", "wording"]
    subject: str
    max_rate: Annotated[float, Field(ge=0, le=1)] = 0
    """The share of the fair calls that may fail with the subject misheard."""
    callers: Annotated[int, Field(ge=1, le=10_000)]
    """In all. They take the cases in turn."""
    seed: int
    snr: Decibels | None
    noise: Annotated[tuple[str, ...], Field(min_length=1)]
    """One is drawn for each caller."""
    line: str | None = None
    """In place of the callers' own."""
    cases: Annotated[tuple[Case, ...], Field(min_length=1)]
    population: Population

    def call(self, number: int) -> tuple[Case, Recipe]:
        """A case's callers are the same in every test that has the seed, so their speech is shared."""
        turn, place = divmod(number, len(self.cases))
        case = self.cases[place]
        noise = self.noise[int(draw(self.seed, case.id, turn, "noise") * len(self.noise))]
        given = {"snr": [self.snr], "noise": [noise], **({"line": [self.line]} if self.line else {})}
        caller = self.population.caller(case, turn, self.seed)
        return case, next(iter(Conditions.model_validate(given).scenes_by_recipe(case, [caller])))
