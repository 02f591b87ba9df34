"""A weakness as a test: its cases, the callers who play them, and a limit on how many may fail."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ..audio.recipe import Decibels, Recipe
from ..audio.support.cache import draw
from .case import Case, WeaknessLimit
from .grid import NEUTRAL_WORDS, VOICE_FILE, CommaList, Conditions, Name
from .kept import with_texts_as_kept
from .noise import bundled_noises
from .population import Population, read_share
from .stored import with_recordings

WEAKNESS_SUFFIX = ".weakness.yaml"
WEAKNESS_FORMAT = 1
WEAKNESS_FOLDER = "weaknesses"
"""In a search's folder."""
CLEAN = "clean"
MOST_FAILING = 0.9


def _clean_as_none(value: Any) -> Any:
    return None if isinstance(value, str) and value.lower() in (CLEAN, *NEUTRAL_WORDS) else value


class WeaknessTest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    version: int = WEAKNESS_FORMAT
    id: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,99}$")]
    known_failure: bool = False
    note: str = ""
    kind: Literal["word", "value", "added", "wording"]
    subject: str
    max_rate: Annotated[float, Field(ge=0, le=1), BeforeValidator(read_share)] = 0
    """The share of the fair calls that may fail with the subject misheard."""
    max_failing: Annotated[float | None, Field(ge=0, lt=1), BeforeValidator(read_share)] = None
    """The share that may fail for any reason. Other weaknesses are no fault of this test, so the default is loose."""
    callers: Annotated[int, Field(ge=1, le=10_000)]
    """In all. They take the cases in turn."""
    seed: int
    snr: Annotated[Decibels | None, BeforeValidator(_clean_as_none)]
    noise: CommaList[Name]
    """One is drawn for each caller."""
    line: str | None = None
    """In place of the callers' own."""
    cases: Annotated[tuple[Case, ...], Field(min_length=1), BeforeValidator(with_texts_as_kept)]
    population: Population

    @property
    def limit(self) -> WeaknessLimit:
        halfway = min(round((1 + self.max_rate) / 2, 2), MOST_FAILING)
        max_failing = halfway if self.max_failing is None else self.max_failing
        return WeaknessLimit(
            id=self.id, kind=self.kind, subject=self.subject, max_rate=self.max_rate, max_failing=max_failing
        )

    def relocated(self, moved: Callable[[str], str]) -> "WeaknessTest":
        """With each of the user's recordings, noises, rooms and voices under another path."""
        own = {
            "noise": tuple(name if name in bundled_noises() else moved(name) for name in self.noise),
            "cases": tuple(with_recordings(_with_voice(case, moved), moved) for case in self.cases),
            "population": self.population.relocated(moved),
        }
        return self.model_copy(update=own)

    @property
    def users_files(self) -> list[str]:
        names: dict[str, str] = {}
        self.relocated(lambda name: names.setdefault(name, name))
        return list(names)

    def call(self, number: int) -> tuple[Case, Recipe]:
        """A case's callers are the same in every test that has the seed, so their speech is shared."""
        turn, place = divmod(number, len(self.cases))
        case = self.cases[place]
        noise = self.noise[int(draw(self.seed, case.id, turn, "noise") * len(self.noise))]
        given = {"snr": [self.snr], "noise": [noise], **({"line": [self.line]} if self.line else {})}
        caller = self.population.caller(case, turn, self.seed)
        return case, next(iter(Conditions.model_validate(given).scenes_by_recipe(case, [caller])))


def _with_voice(case: Case, moved: Callable[[str], str]) -> Case:
    return case.model_copy(update={"voice": case.voice and re.sub(VOICE_FILE, lambda file: moved(file[0]), case.voice)})
