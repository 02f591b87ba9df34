"""Short sounds that land on one word: cut from a recording, or synthesised."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .levels import gain_for
from .sound import WORKING_RATE, Samples, to_samples

CUT_SECONDS = 0.3
FADE_SECONDS = 0.005
MOST_CUTS = 8
CUT_RANGE_DB = 10


def loudest_moments(recording: Samples) -> list[Samples]:
    """Its loudest stretches, none overlapping. A recording of a burst's length or less is used whole."""
    length = min(to_samples(CUT_SECONDS, WORKING_RATE), len(recording))
    total = np.concatenate([[0], np.cumsum(np.square(recording, dtype=np.float64))])
    energy = total[length:] - total[:-length]
    floor = energy.max() * gain_for(-CUT_RANGE_DB) ** 2
    cuts: list[Samples] = []
    while len(cuts) < MOST_CUTS and energy.max() >= floor:
        start = int(np.argmax(energy))
        cuts.append(_faded(recording[start : start + length]))
        energy[max(0, start - length) : start + length] = -1
    return cuts


def centred(burst: Samples, centre: int, length: int) -> Samples:
    """Silence of this length with the burst in it. What overhangs an end is dropped."""
    padded = np.zeros(length + 2 * len(burst), np.float32)
    start = len(burst) + centre - len(burst) // 2
    padded[start : start + len(burst)] = burst
    return padded[len(burst) : len(burst) + length]


def _tones(seconds: float, amplitudes: dict[int, float]) -> Samples:
    phase = 2 * np.pi * np.arange(to_samples(seconds, WORKING_RATE)) / WORKING_RATE
    waves = [0.1 * amplitude * np.sin(hertz * phase) for hertz, amplitude in amplitudes.items()]
    return _faded(np.array(waves, np.float32).sum(axis=0))


def _faded(samples: Samples) -> Samples:
    steps = np.arange(1, len(samples) + 1)
    ramp = np.minimum(steps, steps[::-1]) / to_samples(FADE_SECONDS, WORKING_RATE)
    return samples * np.minimum(ramp, 1).astype(np.float32)


SYNTHESISED_BURSTS: dict[str, Callable[[], Samples]] = {
    # Two buzzing notes a third apart, as most cars have.
    "horn": partial(_tones, 0.4, {note * harmonic: 1 / harmonic for note in (410, 510) for harmonic in range(1, 9)}),
    "beep": partial(_tones, 0.25, {1000: 1, 3000: 0.2}),
}
