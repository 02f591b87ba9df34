"""The SNRs by which calls are grouped."""

import math
from dataclasses import dataclass

MAX_LEVELS = 7
"""Past this many SNRs, as after a search, the calls are pooled into bands."""
BAND_STEP_DB = 5


@dataclass(frozen=True)
class Level:
    """An SNR, a band of them, or `clean`."""

    label: str
    snr_db: float
    """A band's lower edge. Infinite when clean."""

    @property
    def words(self) -> str:
        return "clean speech" if self.label == "clean" else f"{self.label} dB"


def levels_of(snrs: set[float | None]) -> dict[float | None, Level]:
    noisy = [snr_db for snr_db in snrs if snr_db is not None]
    levels: dict[float | None, Level] = {None: Level("clean", math.inf)} if None in snrs else {}
    if len(noisy) <= MAX_LEVELS:
        return levels | {snr_db: Level(f"{snr_db:g}", snr_db) for snr_db in noisy}
    width = BAND_STEP_DB
    while len({snr_db // width for snr_db in noisy}) > MAX_LEVELS:
        width += BAND_STEP_DB
    edges = {snr_db: int(snr_db // width * width) for snr_db in noisy}
    return levels | {snr_db: Level(f"{edge}\N{EN DASH}{edge + width}", edge) for snr_db, edge in edges.items()}
