"""How many callers play each case, and from which population."""

from typing import Annotated

from pydantic import Field

from ...corpora.grid import Name
from ...corpora.option import CALIBRATE, CALLER, EVOLVE, GENERATE, RUN, SEARCH, WHOLE_VALUE, Option
from .agent import StrictOptions

DEFAULT_POPULATION = "realistic"
CALIBRATING_CALLERS = 3
_POPULATIONS = f"{DEFAULT_POPULATION} (default), clear, or a YAML file such as `calibrate` writes."


class PopulationOptions(StrictOptions):
    callers: Annotated[
        int | None,
        Field(ge=0, le=10_000),
        Option(
            GENERATE | RUN | CALIBRATE,
            "Play each case with N callers drawn from a population. Default: one clear voice, which flatters.",
            "N",
            CALLER,
        ),
        Option(CALIBRATE, f"Synthetic twins of each recording. Default: {CALIBRATING_CALLERS}.", "N", CALLER),
    ] = None
    population: Annotated[
        Name | None,
        Option(GENERATE | RUN | CALIBRATE | EVOLVE, _POPULATIONS, "NAME_OR_FILE", CALLER, path=WHOLE_VALUE),
        Option(EVOLVE, f"Of the fresh callers: {_POPULATIONS}", "NAME_OR_FILE", SEARCH),
        Option(CALIBRATE, f"The one to start from. Default: {DEFAULT_POPULATION}.", "NAME_OR_FILE", CALLER),
    ] = None

    @property
    def callers_per_case(self) -> int:
        """A population that is named is used, by one caller unless more are asked for."""
        return int(self.population is not None) if self.callers is None else self.callers
