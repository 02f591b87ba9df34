"""The caller's turns, spoken or keyed, from when they start until the agent is asked."""

from collections import deque

import numpy as np

from ...audio.g711 import Pcm
from ..telephony.playback_queue import RATE
from .turn_detection import LONGEST_TURN_SECONDS

KEY_GAP_SECONDS = 1
MOST_KEYS = 64
MOST_WAITING = 4


class CallerTurns:
    """Its clock is the caller's audio, so a busy machine cannot cut a turn short."""

    def __init__(self) -> None:
        self._waiting: deque[Pcm | str] = deque()
        self._is_speaking = False
        self._keys, self._since_key = "", 0

    @property
    def is_callers(self) -> bool:
        """Whether the caller has begun something that the agent has not been asked about."""
        return bool(self._is_speaking or self._keys or self._waiting)

    @property
    def next_turn(self) -> Pcm | str | None:
        """Speech or keys. None, too, while the caller is adding to it."""
        if len(self._waiting) == 1 and self._is_speaking and self._can_grow:
            return None
        return self._waiting[0] if self._waiting else None

    def take(self) -> None:
        self._waiting.popleft()

    def hear(self, samples: int, utterances: list[Pcm], is_speaking: bool) -> None:
        for utterance in utterances:
            self._add(np.concatenate([self._waiting.pop(), utterance]) if self._can_grow else utterance)
        self._is_speaking = is_speaking
        self._since_key += samples
        if self._keys and self._since_key >= KEY_GAP_SECONDS * RATE:
            self._end_keys()

    def press(self, key: str) -> None:
        self._keys, self._since_key = self._keys + key, 0
        if key == "#" or len(self._keys) == MOST_KEYS:
            self._end_keys()

    @property
    def _can_grow(self) -> bool:
        last = self._waiting[-1] if self._waiting else ""
        return not isinstance(last, str) and len(last) < LONGEST_TURN_SECONDS * RATE

    def _end_keys(self) -> None:
        self._add(self._keys)
        self._keys = ""

    def _add(self, turn: Pcm | str) -> None:
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(turn)
