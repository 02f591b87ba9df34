"""Piper's neural voices, made repeatable."""

import json
import re
import threading
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from ..sound import Sound
from ..support.cache import cache_folder, digest
from ..support.downloads import model_file
from ..support.errors import BadlineError
from ..support.fingerprints import content_fingerprint, model_fingerprint
from ..support.memo import Memo
from .espeak import hummed, with_full_stop
from .neural import repeatable_session, utterance
from .pronunciation import Pronunciation

REPOSITORY = "rhasspy/piper-voices"
VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>x_low|low|medium|high)")
SPEAKERS_LISTED = 30
PHONEMISER_EXTRAS = {"pinyin": "zh", "japanese": "ja", "thai": "th"}
"""The extra of piper-tts that each type of phoneme needs."""

_extra_phonemiser_lock = threading.Lock()  # Piper guards only eSpeak, and Thai's phonemiser works in global variables.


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
        try:
            config = json.loads(self._config.read_bytes())
            self.language = _language(config)
            self._phoneme_type = str(config.get("phoneme_type", "espeak"))
            count, numbers = int(config["num_speakers"]), dict(config.get("speaker_id_map") or {})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise BadlineError(f"{self._config}: this is not a Piper voice ({error}). Download it again.") from error
        self._speaker = None if speaker is None else self._speaker_number(speaker, count, numbers)
        if self._speaker is not None:
            self.fingerprint = digest(self.fingerprint, self._speaker)
        self._loaded: Memo[Any] = Memo()  # Loading takes a second, which cached speech never needs.

    def synthesise(self, text: str, pronunciation: Pronunciation | None = None) -> Sound:
        from piper import SynthesisConfig

        voice = self._loaded.get(None, self._load)
        # With any noise in the model, Piper sounds different at every call.
        repeatable = SynthesisConfig(self._speaker, noise_scale=0, noise_w_scale=0, normalize_audio=False)
        if pronunciation:
            # Piper takes what stands between double brackets as raw phonemes.
            texts = [f"[[{sentence}]]" for sentence in self.phonemes(text, pronunciation)]
        else:
            texts = [hummed(with_full_stop(text))]
        extra = PHONEMISER_EXTRAS.get(self._phoneme_type)
        try:
            with _extra_phonemiser_lock if extra else nullcontext():
                said = [chunk.audio_float_array for each in texts for chunk in voice.synthesize(each, repeatable)]
        except Exception as error:  # Each phonemiser imports, downloads and fails in its own way.
            raise self._cannot_speak(error) from error
        return utterance(said, voice.config.sample_rate, pronunciation)

    def phonemes(self, text: str, pronunciation: Pronunciation) -> list[str]:
        """Those of each sentence."""
        voice = self._loaded.get(None, self._load)
        if voice.config.phoneme_type != "espeak" or not re.match(r"en\b", voice.config.espeak_voice):
            raise pronunciation.refusal(f"piper:{self._name}")
        return pronunciation.phonemes(
            with_full_stop(text), lambda words: list(map("".join, voice.phonemize(hummed(words))))
        )

    def _speaker_number(self, speaker: str, count: int, numbers: dict[str, int]) -> int:
        """A name comes before a number, because some voices name their speakers in figures."""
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
        import piper

        try:
            piper.PhonemeType(self._phoneme_type)
        except ValueError as error:
            raise self._cannot_speak(error) from error
        try:
            config = piper.PiperConfig.from_dict(json.loads(self._config.read_bytes()))
            voice = piper.PiperVoice(repeatable_session(self._model), config)
        except Exception as error:  # onnxruntime's errors share no narrower base.
            raise BadlineError(f"{self._model}: this is not a Piper voice ({error}). Download it again.") from error
        if self._phoneme_type in PHONEMISER_EXTRAS:
            voice.download_dir = cache_folder("models")  # Chinese would put a model in the working folder.
        return voice

    def _cannot_speak(self, error: Exception) -> BadlineError:
        if extra := PHONEMISER_EXTRAS.get(self._phoneme_type):
            remedy = f'It needs a phonemiser of its own: pip install --upgrade "piper-tts[{extra}]"'
            if extra == "zh":
                remedy += ". That downloads a model on first use, so it needs a connection too"
        else:
            remedy = "Choose another voice, or try a later Piper: pip install --upgrade piper-tts"
        return BadlineError(f"--voice: piper:{self._name} cannot speak ({error}). {remedy}")


def _language(config: dict[str, Any]) -> str:
    """A voice that someone trained for themselves may name only eSpeak's voice."""
    code = (config.get("language") or {}).get("code") or config["espeak"]["voice"]
    language = re.split("[-_]", code)[0].lower()
    return "zh" if language == "cmn" else language
