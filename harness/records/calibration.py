"""What `calibrate` stores."""

from pathlib import Path

from pydantic import BaseModel, Field

from ...fitness.calibration import Gap, WordGap

CALIBRATION_FORMAT = 1
CALIBRATION_FILE = "calibration.json"
POPULATION_FILE = "population.yaml"


class Calibration(BaseModel):
    version: int = CALIBRATION_FORMAT
    folder: Path = Field(default=Path(), exclude=True)
    suite: str
    agent: str
    recogniser: str | None
    population: str
    """The one that the fit started from."""
    recordings: int
    held_out_recordings: int
    calls: int
    gap: Gap
    """On every recording, with that population."""
    gap_by_snr: dict[str, Gap]
    words: list[WordGap]
    shares: dict[str, tuple[float, float]]
    """Of each kind of caller: before, and as fitted."""
    held_out_before: Gap
    held_out: Gap
    """With the fitted population, on recordings that the fit never saw."""
    held_out_by_snr: dict[str, Gap]
    warnings: list[str] = []

    @property
    def population_file(self) -> Path:
        return self.folder / POPULATION_FILE
