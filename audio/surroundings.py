"""Everything that is heard beside the caller: steady noise, a second talker and a burst."""

from dataclasses import dataclass

import numpy as np

from .bursts import centred
from .levels import active_level, gain_for, rms_level
from .line import PhoneLine
from .mixing import excerpt, scaled
from .recipe import Recipe
from .sound import WORKING_RATE, Samples, Sound
from .support.cache import draw
from .support.recent import Recent


@dataclass(frozen=True)
class Recordings:
    """What a recipe names, at the working rate. Noise and talker are loops, and the room an impulse response."""

    noise: Samples | None = None
    talker: Samples | None = None
    burst: Samples | None = None
    room: Samples | None = None


def surroundings(
    recipe: Recipe,
    recordings: Recordings,
    line: PhoneLine,
    *,
    speech_dbov: float,
    span: tuple[int, int],
    length: int,
    position: float,
    recent: Recent,
) -> tuple[Sound, Sound | None]:
    """All of it, and the steady noise alone, which the SNR refers to. Both are in the line's band, at their levels.

    `span`, where the speech is, and `length` are in samples at the working rate.
    """
    step = WORKING_RATE // line.rate
    total = np.zeros(-(-length // step), np.float32)
    bed = None
    if (loop := recordings.noise) is not None and recipe.snr_db is not None:
        key = recipe.noise, recipe.seed, recipe.line, length, position
        noise = recent.get(key, length / WORKING_RATE, lambda: line.band_filter(excerpt(loop, length, position)))
        bed = scaled(noise, gain_for(speech_dbov - recipe.snr_db - rms_level(noise.samples)))
        total += bed.samples
    if recordings.talker is not None and recipe.talker_snr_db is not None:
        talker = line.band_filter(excerpt(recordings.talker, length, draw(position, "talker")))
        level = max(active_level(talker), rms_level(talker.samples))  # The meter reads nothing in a very short clip.
        total += scaled(talker, gain_for(speech_dbov - recipe.talker_snr_db - level)).samples
    if recordings.burst is not None:
        burst = line.band_filter(recordings.burst)
        burst = scaled(burst, gain_for(speech_dbov - recipe.burst_snr_db - rms_level(burst.samples)))
        onset, offset = span
        total += centred(burst.samples, round((onset + recipe.burst_at * (offset - onset)) / step), len(total))
    return Sound(total, line.rate), bed
