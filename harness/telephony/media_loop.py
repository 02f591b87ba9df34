"""Keeping time on one call: a frame goes out and a frame is played every 20 ms, and both are recorded."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...audio.g711 import Pcm
from ...audio.levels import gain_for
from ...audio.sound import FULL_SCALE
from ...corpora.case import KEY_MS
from .link import HoldsKeys, Link
from .playback_queue import FRAME_SAMPLES, FRAME_SECONDS, PlaybackQueue
from .voice_activity import VoiceActivityDetector

ECHO_DELAY_FRAMES = 6
STALLED_SECONDS = 2
BEAT_SECONDS = 0.004  # Calls that share a beat are served in one waking, which costs far less than one each.


@dataclass(frozen=True)
class Outgoing:
    """One frame of the caller's."""

    voice: Pcm | None = None
    """In place of the surroundings, which it already holds."""
    tone: Pcm | None = None
    """A key's sound. It is always recorded, and sent only on a line that has no other way to carry keys."""
    key: str | None = None
    key_hold_ms: int = KEY_MS


class MediaLoop:
    def __init__(self, link: Link, playback: PlaybackQueue, surroundings: Pcm, echo_loss_db: float | None) -> None:
        self.link, self.playback, self.activity = link, playback, VoiceActivityDetector()
        self.outgoing: deque[Outgoing] = deque()
        self.caller_lane, self.agent_lane = bytearray(), bytearray()
        self.lateness: list[float] = []
        """Of each frame, in seconds after it was due."""
        self._surroundings = np.resize(surroundings, max(1, len(surroundings) // FRAME_SAMPLES) * FRAME_SAMPLES)
        self._echo_gain = None if echo_loss_db is None else gain_for(-echo_loss_db)
        self._echo: deque[Pcm] = deque([np.zeros(FRAME_SAMPLES, np.int16)] * ECHO_DELAY_FRAMES, ECHO_DELAY_FRAMES)
        self._awaited: Callable[[], bool] | None = None
        self._wake = asyncio.Event()
        self._events_seen, self._is_sending = 0, False
        self._task = asyncio.create_task(self._keep_time())
        self._task.add_done_callback(lambda _: self._wake.set())
        self._watch()

    @property
    def now(self) -> float:
        return self.playback.now

    async def until(self, condition: Callable[[], bool], seconds: float = float("inf")) -> bool:
        """False if the time ran out or the call ended first."""
        deadline = self.now + seconds
        while not condition():
            if self._task.done():
                if not self._task.cancelled():
                    self._task.result()  # A fault of ours must not pass for the end of the call.
                return False
            if self.now >= deadline:
                return False
            self._wake.clear()
            self._awaited = lambda: self.now >= deadline or condition()
            await self._wake.wait()
            self._awaited = None
        return True

    async def close(self) -> None:
        self.playback.is_over = True
        await asyncio.wait([self._task])
        await self.link.hang_up()

    async def _keep_time(self) -> None:
        """Deadlines are absolute, so a late frame is caught up and never lost."""
        due = math.ceil(time.monotonic() / BEAT_SECONDS) * BEAT_SECONDS
        await asyncio.sleep(due - time.monotonic())
        while not self.playback.is_over:
            self.lateness.append(time.monotonic() - due)
            await self._send()
            due += FRAME_SECONDS
            await asyncio.sleep(due - time.monotonic())
            self._hear()
            if self._awaited and self._awaited():
                self._wake.set()

    async def _send(self) -> None:
        out = self.outgoing.popleft() if self.outgoing else Outgoing()
        offset = len(self.caller_lane) // 2 % len(self._surroundings)
        frame = self._surroundings[offset : offset + FRAME_SAMPLES] if out.voice is None else out.voice
        if self._echo_gain is not None:
            frame = _summed(frame, self._echo[0] * self._echo_gain)
        with_tone = frame if out.tone is None else _summed(frame, out.tone)
        self.caller_lane += with_tone.tobytes()
        self._is_sending = True
        await self.link.send(frame if self.link.carries_keys else with_tone)
        if out.key and isinstance(self.link, HoldsKeys):
            await self.link.hold(out.key, out.key_hold_ms / 1000)
        elif out.key and self.link.carries_keys:
            await self.link.press(out.key)
        self._is_sending = False

    def _watch(self, frames_before: int = -1) -> None:
        """Cheaper than a time-out around every frame."""
        if self._is_sending and len(self.lateness) == frames_before:
            self.playback.drop("The agent stopped reading the caller's audio.")
            self._task.cancel()
        elif not self._task.done():
            asyncio.get_running_loop().call_later(STALLED_SECONDS, self._watch, len(self.lateness))

    def _hear(self) -> None:
        start, frame = self.now, self.playback.pull()
        self.agent_lane += frame.tobytes()
        self._echo.append(frame)
        if len(self.playback.events) > self._events_seen:
            self._events_seen = len(self.playback.events)
            self.activity.break_off()
        self.activity.feed(frame, start)


def _summed(frame: Pcm, other: np.ndarray) -> Pcm:
    return np.clip(frame.astype(np.float32) + other, -FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
