"""One plug-in of each kind, for a language of two words: a high beep is "yes", and a low one is "no"."""

from uuid import UUID

import numpy as np
from badline.harness.plugins import (
    BadlineError,
    Pcm,
    PlaybackQueue,
    Pronunciation,
    RecogniserOptions,
    Sound,
    TelephonyOptions,
)

RATE = 8_000
YES_HZ, NO_HZ = 1_200, 600
AUDIBLE = 300


class BeepVoice:
    fingerprint = "1"
    warning = None

    def __init__(self, name: str) -> None:
        self._seconds = 1 if name == "long" else 0.5

    def synthesise(self, text: str, pronunciation: Pronunciation | None = None) -> Sound:
        if pronunciation:
            raise pronunciation.refusal("beeps")
        hertz = YES_HZ if "yes" in text.lower() else NO_HZ
        return Sound(np.sin(2 * np.pi * hertz * np.arange(0, self._seconds, 1 / RATE), dtype=np.float32), RATE)


class BeepRecogniser:
    name = "beeps"
    fingerprint = "1"

    def __init__(self, name: str, options: RecogniserOptions) -> None:
        if options.language != "en":
            raise BadlineError(f"--language: beeps knows no {options.language}. Give en.")

    def transcribe(self, sound: Sound) -> str:
        if not sound.samples.any():
            return ""
        hertz = np.argmax(np.abs(np.fft.rfft(sound.samples))) / sound.seconds
        return "yes" if hertz > (YES_HZ + NO_HZ) / 2 else "no"


class Parrot:
    """`parrot://` reaches an agent that plays back whatever it is told."""

    name = "parrot://"

    def __init__(self, address: str, options: TelephonyOptions) -> None:
        if address != self.name:
            raise BadlineError(f"agent: a parrot has no host or path. Write {self.name}")

    async def dial(self, call: UUID, playback: PlaybackQueue) -> "ParrotLink":
        return ParrotLink(str(call), playback)

    async def close(self) -> None:
        """Calls share nothing."""


class ParrotLink:
    carries_keys = False
    signals_interruptions = False

    def __init__(self, call_id: str, playback: PlaybackQueue) -> None:
        self.call_id, self._playback = call_id, playback
        self._heard: list[Pcm] = []

    async def send(self, frame: Pcm) -> None:
        if frame.max() > AUDIBLE:
            self._heard.append(frame)
        elif self._heard:
            self._playback.play(np.concatenate(self._heard))
            self._heard.clear()

    async def press(self, key: str) -> None:
        """Keys come as tones, through `send`."""

    async def hang_up(self) -> None:
        """There is nothing to free."""
