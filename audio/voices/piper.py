"""Piper's neural voices, made repeatable."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from ..sound import Sound, to_samples
from ..support.cache import digest
from ..support.downloads import model_file
from ..support.errors import BadlineError
from ..support.fingerprints import content_fingerprint, model_fingerprint
from ..support.memo import Memo
from .mumbling import dulled
from .pronunciation import Pronunciation

REPOSITORY = "rhasspy/piper-voices"
VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>x_low|low|medium|high)")
SENTENCE_GAP_SECONDS = 0.2
SPEAKERS_LISTED = 30
_HUM = re.compile(r"\bm+-?hm+\b([,.?!]?)", re.IGNORECASE)
_HUM_PHONEMES = "[[mh\u02c8m\\1 ]]"  # eSpeak would spell it out.


def repository_path(name: str) -> str:
    parts = VOICE_NAME.fullmatch(name)
    if not parts:
        raise BadlineError(
            f'--voice: "{name}" is not a Piper voice. Give a name like en_US-john-medium, or an .onnx file.'
        )
    return "{language}/{locale}/{speaker}/{quality}/".format(**parts.groupdict()) + f"{name}.onnx"


class PiperVoice:
    warning: str | None = None

    def __init__(self, name: str) -> None:
        speaker = None
        if "#" in name and not name.endswith(".onnx"):  # A path may have a "#" of its own.
            name, _, speaker = name.rpartition("#")
        self._name = name
        if name.endswith(".onnx"):
            self._model, self._config = Path(name), Path(f"{name}.json")
            if not (self._model.is_file() and self._config.is_file()):
                raise BadlineError(
                    f"--voice: a Piper voice needs both {self._model} and {self._config}. Check the path."
                )
        else:
            path = repository_path(name)
            self._config, self._model = model_file(REPOSITORY, f"{path}.json"), model_file(REPOSITORY, path)
        self.fingerprint = digest(model_fingerprint(self._model), content_fingerprint(self._config))
        self._speaker = None if speaker is None else self._speaker_number(speaker)
        if self._speaker is not None:
            self.fingerprint = digest(self.fingerprint, self._speaker)
        self._loaded: Memo[Any] = Memo()  # Loading takes a second, which cached speech never needs.

    def synthesise(self, text: str, pronunciation: Pronunciation | None = None) -> Sound:
        from piper import SynthesisConfig

        voice = self._loaded.get(None, self._load)
        rate = voice.config.sample_rate
        # With any noise in the model, Piper sounds different at every call.
        repeatable = SynthesisConfig(self._speaker, noise_scale=0, noise_w_scale=0, normalize_audio=False)
        if pronunciation:
            # Piper takes what stands between double brackets as raw phonemes.
            texts = [f"[[{sentence}]]" for sentence in self.phonemes(text, pronunciation)]
        else:
            texts = [_hummed(_with_full_stop(text))]
        gap = np.zeros(to_samples(SENTENCE_GAP_SECONDS, rate), np.float32)
        chunks = (chunk for each in texts for chunk in voice.synthesize(each, repeatable))
        parts = [part for chunk in chunks for part in (chunk.audio_float_array, gap)]
        sound = Sound(np.concatenate(parts[:-1] or [gap]), rate)
        return dulled(sound, pronunciation.mumble) if pronunciation and pronunciation.mumble else sound

    def phonemes(self, text: str, pronunciation: Pronunciation) -> list[str]:
        """Those of each sentence."""
        voice = self._loaded.get(None, self._load)
        if voice.config.phoneme_type != "espeak" or not re.match(r"en\b", voice.config.espeak_voice):
            raise pronunciation.refusal(f"piper:{self._name}")
        return pronunciation.phonemes(
            _with_full_stop(text), lambda words: list(map("".join, voice.phonemize(_hummed(words))))
        )

    def _speaker_number(self, speaker: str) -> int:
        """A name comes before a number, because some voices name their speakers in figures."""
        try:
            config = json.loads(self._config.read_bytes())
            count, numbers = int(config["num_speakers"]), dict(config.get("speaker_id_map") or {})
        except (ValueError, KeyError, TypeError) as error:
            raise BadlineError(f"{self._config}: this is not a Piper voice ({error}). Download it again.") from error
        if speaker in numbers:
            return numbers[speaker]
        if speaker.isdecimal() and int(speaker) < count:
            return int(speaker)
        if count < 2:
            raise BadlineError(f'--voice: {self._name} has only one speaker. Leave out "#{speaker}".')
        names = ", ".join(list(numbers)[:SPEAKERS_LISTED])
        rest = f" and the rest in {self._config}" if len(numbers) > SPEAKERS_LISTED else ""
        raise BadlineError(
            f'--voice: {self._name} has no speaker "{speaker}". Give a number from 0 to {count - 1}'
            + (f", or one of: {names}{rest}." if names else ".")
        )

    def _load(self) -> Any:
        import onnxruntime
        import piper

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The order of the sums, and so the bytes, must not depend on the cores.
        try:
            config = piper.PiperConfig.from_dict(json.loads(self._config.read_bytes()))
            session = onnxruntime.InferenceSession(str(self._model), options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base.
            raise BadlineError(f"{self._model}: this is not a Piper voice ({error}). Download it again.") from error
        return piper.PiperVoice(session, config)


def _hummed(text: str) -> str:
    return _HUM.sub(_HUM_PHONEMES, text)


def _with_full_stop(text: str) -> str:
    """The voices learnt from whole sentences, and clip the last sound of a text that has no ending."""
    return f"{text}." if text[-1:].isalnum() else text
