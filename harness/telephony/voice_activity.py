"""Telling when the agent is talking, frame by frame."""

from collections import deque

import numpy as np

from ...audio.g711 import Pcm
from ...audio.sound import FULL_SCALE
from ...fitness.timing import Spurt
from .playback_queue import FRAME_SAMPLES, FRAME_SECONDS

# Some agents play office sounds behind their voice, so the threshold follows the quietest recent frames, within bounds.
BACKGROUND_FRAMES = 150
BACKGROUND_RANK = 0.1
ABOVE_BACKGROUND_DB = 10
THRESHOLD_RANGE_DBOV = (-48, -24)

SHORTEST_FRAMES = 3  # Anything shorter is a click.
LONGEST_PAUSE_SECONDS = 0.6
# Speech that ends by itself fades. If its last part is still near its usual level, it was stopped.
STOPPED_DEAD_DB = 6
_PARTS = 4
_PART_POWER = _PARTS / FRAME_SAMPLES / FULL_SCALE**2
_LOWEST, _HIGHEST = (10 ** (level / 10) for level in THRESHOLD_RANGE_DBOV)


class VoiceActivityDetector:
    def __init__(self) -> None:
        self.spurts: list[Spurt] = []
        self._recent: deque[float] = deque(maxlen=BACKGROUND_FRAMES)
        self._run: list[float] = []
        self._run_start = 0.0
        self._power, self._loud_frames = 0.0, 0
        self._is_open = False

    def feed(self, frame: Pcm, start: float) -> None:
        # This runs fifty times a second for every call, and on four numbers plain Python is quicker than NumPy.
        parts = frame.reshape(_PARTS, -1).astype(np.float64)
        powers: list[float] = [energy * _PART_POWER for energy in (parts * parts).sum(axis=1).tolist()]
        power = sum(powers) / _PARTS
        threshold = _LOWEST if power < _LOWEST else self._threshold()
        self._recent.append(power)
        if power < threshold:
            if len(self._run) >= SHORTEST_FRAMES and power > self._run[-1] * 10 ** (-STOPPED_DEAD_DB / 10):
                self.spurts[-1].stopped_dead = False  # The sound goes on: the threshold has risen over a background.
            self._run.clear()
            return
        loud = [part for part in range(_PARTS) if powers[part] >= min(threshold, max(powers))]
        if not self._run:
            self._run_start = start + loud[0] * FRAME_SECONDS / _PARTS
        self._run.append(power)
        if len(self._run) >= SHORTEST_FRAMES:
            last = loud[-1]
            self._extend(start + (last + 1) * FRAME_SECONDS / _PARTS, max(powers[max(0, last - 1) : last + 1]))

    def break_off(self) -> None:
        """Whatever is said next is a new spurt, however soon it comes."""
        self._is_open = False
        self._run.clear()

    def _extend(self, end: float, last_power: float) -> None:
        if self._is_open and self._run_start - self.spurts[-1].end < LONGEST_PAUSE_SECONDS:
            start = self.spurts.pop().start
        else:
            start, self._power, self._loud_frames, self._is_open = self._run_start, 0.0, 0, True
        self._power += self._run[-1]
        self._loud_frames += 1
        stopped_dead = last_power > self._power / self._loud_frames * 10 ** (-STOPPED_DEAD_DB / 10)
        self.spurts.append(Spurt(start=round(start, 3), end=round(end, 3), stopped_dead=stopped_dead))

    def _threshold(self) -> float:
        background = sorted(self._recent)[int(BACKGROUND_RANK * len(self._recent))] if self._recent else 0
        return min(_HIGHEST, max(_LOWEST, background * 10 ** (ABOVE_BACKGROUND_DB / 10)))
