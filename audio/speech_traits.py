"""What a stretch of sound is like, whatever its words: whether it could be speech, and how high a voice it has."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .levels import rms_level
from .sound import Sound, to_samples

RATE = 8000
FRAME, HOP = 400, 80
FFT_SIZE = 1024
LOUD_RANGE_DB = 25
PITCH_RANGE_HZ = (40, 800)
"""Wider than any voice's, since the point is to tell one that has been moved."""
PERIODIC = 0.5
PEAK_WIDTH_HZ = 50


@dataclass(frozen=True)
class SpeechTraits:
    seconds: float
    """Without the pauses."""
    swing_db: float
    """How far the level ranges, from the first sound to the last. Syllables rise and fall, and static does not."""
    tonal: float
    """The usual share of a frame's power that is in its two highest peaks."""
    voiced: float
    """The share of the loud frames that have a pitch."""
    pitch_hz: float | None
    centre_hz: float
    """The middle of the spectrum, which moves with the formants."""
    level_dbov: float

    @property
    def is_steady(self) -> bool:
        return self.swing_db < 5 and self.seconds > 0.5

    @property
    def is_tone(self) -> bool:
        return self.tonal > 0.995 or (self.is_steady and self.voiced > 0.8)

    @property
    def is_voiced(self) -> bool:
        return self.voiced > 0.12

    @property
    def is_blaring(self) -> bool:
        """Louder than speech can be without clipping, as bytes are when they are decoded in the wrong way."""
        return self.level_dbov > -11


def speech_traits(sound: Sound) -> SpeechTraits:
    samples = sound.resampled(RATE).samples.astype(np.float64)
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, (0, max(0, FRAME - len(samples)))), FRAME)[::HOP]
    window = np.hanning(FRAME)
    power = np.abs(np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * window, FFT_SIZE)) ** 2 + 1e-12
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
    levels = 10 * np.log10(power.sum(axis=1))
    places = np.flatnonzero(levels > np.percentile(levels, 95) - LOUD_RANGE_DB)
    loud, trimmed = power[places], power[places[0] : places[-1] + 1]
    pitches = _pitches(loud, window)
    weights = np.sqrt(loud[:, 4:]).sum(axis=0) / hertz[4:] ** 0.5
    return SpeechTraits(
        seconds=len(loud) * HOP / RATE,
        swing_db=float(np.ptp(np.percentile(10 * np.log10((trimmed * hertz**2).sum(axis=1)), [10, 90]))),
        tonal=float(np.median(_share_in_two_peaks(loud, hertz))),
        voiced=len(pitches) / len(loud),
        pitch_hz=float(np.median(pitches)) if len(pitches) else None,
        centre_hz=float(np.exp(np.average(np.log(hertz[4:]), weights=weights))),
        level_dbov=rms_level(sound.samples),
    )


def _pitches(power: NDArray[np.float64], window: NDArray[np.float64]) -> NDArray[np.float64]:
    """Of the frames that have one, by autocorrelation (Boersma, 1993)."""
    shortest, longest = (to_samples(1 / hertz, RATE) for hertz in reversed(PITCH_RANGE_HZ))
    lags = np.arange(shortest, longest)
    own = np.correlate(window, window, "full")[FRAME - 1 :]
    correlation = np.fft.irfft(power)[:, :longest]
    correlation = correlation / correlation[:, :1] / (own[:longest] / own[0])
    has_dipped = np.minimum.accumulate(correlation, axis=1) < 0
    strength = np.where(has_dipped, correlation, 0)[:, lags]
    best = np.argmax(strength - 0.1 * np.log2(lags), axis=1)  # Of a period and its multiples, the period.
    return RATE / lags[best][strength[np.arange(len(best)), best] > PERIODIC]


def _share_in_two_peaks(power: NDArray[np.float64], hertz: NDArray[np.floating]) -> NDArray[np.float64]:
    rest = power
    for _ in range(2):
        rest = np.where(np.abs(hertz - hertz[rest.argmax(axis=1), None]) < PEAK_WIDTH_HZ, 0, rest)
    return 1 - rest.sum(axis=1) / power.sum(axis=1)
