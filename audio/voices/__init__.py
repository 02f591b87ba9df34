"""Synthetic voices, named `piper:NAME[#SPEAKER]`, `piper:FILE.onnx[#SPEAKER]`, `pyttsx3[:VOICE]` or by a plug-in."""

import threading
from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..defaults import DEFAULT_VOICES
from ..language.languages import spoken_language
from ..recipe import Recipe
from ..sound import WORKING_RATE, Sound, to_samples
from ..support.cache import cached, digest
from ..support.fingerprints import AUDIO_CODE, code_fingerprint
from ..support.memo import Memo
from ..support.registry import Registry
from .hesitation import split_in_number, with_fillers, with_restart
from .key_words import bare
from .pronunciation import Pronunciation
from .spoken import spoken_form

PEAK = 0.9
LOCK_STRIPES = 64
SILENCE = 0.01
"""The share of its peak under which the edge of an utterance counts as silent."""
SPEAKING_CODE = (AUDIO_CODE / "voices", AUDIO_CODE / "sound.py", AUDIO_CODE / "support/cache.py")
SPEAKING_LIBRARIES = ("numpy", "onnxruntime", "piper-tts", "pyttsx3", "scipy", "soxr")


class Voice(Protocol):
    fingerprint: str
    """Changes whenever the same text might sound different."""
    warning: str | None

    def synthesise(self, text: str, pronunciation: Pronunciation | None = None) -> Sound: ...


ENGINES: Registry[Callable[[str], Voice]] = Registry("voice", "--voice", f"Write it as in {DEFAULT_VOICES[1]}.")


def voice_package(name: str) -> str:
    """Checks the name's engine, and imports nothing."""
    return ENGINES.package(name.partition(":")[0])


def applies_to(effect_name: str, text: str, locale: str | None = None) -> bool:
    """False where an effect would leave the speech of this text as it is. It needs no voice."""
    language, spoken = spoken_language(locale), spoken_form(text, locale)
    if effect_name in language.lacks:
        return False
    if effect_name == "number pause":
        return len(split_in_number(spoken, language.speech)) > 1
    if effect_name == "restart":
        return with_restart(spoken, 1, language.speech) != spoken
    return bool(bare(spoken)) or effect_name not in ("accent", "mumble", "fillers")


class Voices:
    """Opens each voice once, and keeps dry speech in the cache."""

    def __init__(self, locale: str | None = None) -> None:
        self.locale = locale
        self._open: Memo[Voice] = Memo()
        self._packages: Memo[str] = Memo()  # Each look-up parses the package's metadata.
        self._locks = [threading.Lock() for _ in range(LOCK_STRIPES)]

    def open(self, name: str) -> Voice:
        engine, _, voice = name.partition(":")
        return self._open.get(name, lambda: ENGINES.load(engine)(voice))

    def fingerprint(self, name: str) -> str:
        """A voice's own need not differ from another's, nor change with its package."""
        return digest(self._packages.get(name, lambda: voice_package(name)), name, self.open(name).fingerprint)

    def speak(self, name: str, text: str, manner: Recipe | None = None, locale: str | None = None) -> Sound:
        """Dry speech, with the recipe's accent, mumbling, fillers, false start and pause in a number."""
        manner = manner or Recipe(voice=name)
        voice, pronunciation = self.open(name), Pronunciation(manner.accent, manner.mumble)
        words = spoken_form(text, locale or self.locale)
        speech = spoken_language(locale or self.locale).speech
        spoken = with_fillers(with_restart(words, manner.restart_words, speech), manner.fillers, speech)
        pause = to_samples(manner.number_pause_ms / 1000, WORKING_RATE)
        parts = split_in_number(spoken, speech) if pause else (spoken,)

        def synthesise() -> bytes:
            said = [voice.synthesise(part, pronunciation).resampled(WORKING_RATE).samples for part in parts]
            samples = _with_pause(said[0], pause, said[1]) if len(said) > 1 else said[0]
            peak = float(np.max(np.abs(samples), initial=1e-4))
            return Sound(samples * np.float32(PEAK / peak), WORKING_RATE).pcm16().tobytes()

        # Only what changes the sound is in the key, so that recipes share speech wherever they can.
        key = digest(
            code_fingerprint(SPEAKING_CODE, SPEAKING_LIBRARIES),
            self.fingerprint(name),
            *parts,
            *([pause] if len(parts) > 1 else []),
            *([manner.accent, float(manner.mumble)] if pronunciation else []),
        )
        # Workers take neighbouring calls of one case, so they would otherwise all synthesise it at once.
        with self._locks[hash(key) % LOCK_STRIPES]:
            return Sound.from_pcm16(np.frombuffer(cached("speech", key, synthesise), np.int16), WORKING_RATE)


def _with_pause(before: NDArray[np.float32], length: int, after: NDArray[np.float32]) -> NDArray[np.float32]:
    """The voice's own silence on each side is cut, so that the pause is as long as was asked."""
    first, second = (np.flatnonzero(np.abs(part) >= SILENCE * np.max(np.abs(part))) for part in (before, after))
    return np.concatenate([before[: first[-1] + 1], np.zeros(length, np.float32), after[second[0] :]])
