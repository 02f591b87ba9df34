"""Kokoro's neural voices, on ONNX Runtime. They share one model, and each is a small file of style vectors."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sound import Sound, to_samples
from ..support.cache import digest
from ..support.downloads import model_file
from ..support.errors import BadlineError, suggest
from ..support.fingerprints import content_fingerprint, model_fingerprint
from ..support.memo import Memo
from .kokoro_phonemes import kokoro_phonemes, pieces
from .neural import repeatable_session, utterance
from .pronunciation import Pronunciation

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
MODEL = "onnx/model_quantized.onnx"
FOLDER_VARIABLE = "BADLINE_KOKORO_VOICES"
RATE = 24_000
STYLES_SHAPE = (510, 1, 256)
"""A style for each length of text, in phonemes."""
LARGEST_STYLE_VALUE = 100
SILENCE = 0.01
EDGE_SECONDS = 0.1
"""The silence kept on each side. The model's own, of up to half a second, would count as part of the caller's turn."""
SHORT_PHONEMES = 14
FOLLOWER = " p\u02c8Ip t\u02c8u m\u02c8\u025bni t\u02c8Imz."
"""A word that is said alone gains a vowel at each end, so a short piece is said before this, which is then cut off.

It opens with a stop, whose closure is silent."""
DURATIONS = b"/encoder/Clip_output_0"
"""The tensor that holds each phoneme's length, in frames."""
FRAME_SAMPLES = 600

LANGUAGES = {
    "a": ("en", "en-us"),
    "b": ("en", "en"),
    "e": ("es", "es"),
    "f": ("fr", "fr"),
    "h": ("hi", "hi"),
    "i": ("it", "it"),
    "p": ("pt", "pt-br"),
}
"""By a name's first letter: the language and eSpeak's voice for it."""
UNSUPPORTED = {"j": "Japanese", "z": "Chinese"}
_SPEAKERS = {
    "af": "alloy aoede bella heart jessica kore nicole nova river sarah sky",
    "am": "adam echo eric fenrir liam michael onyx puck santa",
    "bf": "alice emma isabella lily",
    "bm": "daniel fable george lewis",
    "ef": "dora",
    "em": "alex santa",
    "ff": "siwis",
    "hf": "alpha beta",
    "hm": "omega psi",
    "if": "sara",
    "im": "nicola",
    "pf": "dora",
    "pm": "alex santa",
}
NAMES = tuple(f"{prefix}_{speaker}" for prefix, speakers in _SPEAKERS.items() for speaker in speakers.split())

_loaded: Memo[tuple[Any, dict[str, int]]] = Memo()  # Loading takes seconds, which cached speech never needs.


class KokoroVoice:
    warning: str | None = None

    def __init__(self, name: str) -> None:
        self._name, letter = name, Path(name).name[:1]
        if letter in UNSUPPORTED and Path(name).name[1:3] in ("f_", "m_"):
            raise BadlineError(
                f"--voice: kokoro:{name} speaks {UNSUPPORTED[letter]}, for which badline cannot make Kokoro's "
                "phonemes. Use a Piper voice of that language."
            )
        file = _voice_file(name)  # First, so that the model is not downloaded in vain.
        if letter not in LANGUAGES:
            letters = ", ".join(f"{first} ({language})" for first, (language, _) in LANGUAGES.items())
            raise BadlineError(f"{file}: a Kokoro voice's first letter gives its language. Rename it with: {letters}.")
        self.language, self._espeak_voice = LANGUAGES[letter]
        self._styles = _styles(file)
        self._files = model_file(REPOSITORY, MODEL), model_file(REPOSITORY, "tokenizer.json")
        self.fingerprint = digest(model_fingerprint(*self._files), content_fingerprint(file), letter)

    def synthesise(self, text: str, pronunciation: Pronunciation | None = None) -> Sound:
        if pronunciation and self.language != "en":
            raise pronunciation.refusal(f"kokoro:{self._name}")
        said = pieces(kokoro_phonemes(text, self._espeak_voice, pronunciation))
        return utterance((self._say(piece) for piece in said if any(map(str.isalpha, piece))), RATE, pronunciation)

    def _say(self, phonemes: str) -> NDArray[np.float32]:
        session, vocabulary = _loaded.get(self._files, lambda: _load(*self._files))
        own = [vocabulary[symbol] for symbol in phonemes if symbol in vocabulary]
        tokens = own + [vocabulary[symbol] for symbol in FOLLOWER] * (len(own) <= SHORT_PHONEMES)
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]], np.int64),
            "style": self._styles[len(tokens) - 1],
            "speed": np.ones(1, np.float32),
        }
        samples, frames = (output.ravel() for output in session.run(None, inputs))
        edge = to_samples(EDGE_SECONDS, RATE)
        if tokens != own:
            samples = np.pad(samples[: int(frames[: 1 + len(own)].sum()) * FRAME_SAMPLES], (0, edge))
        heard = np.flatnonzero(np.abs(samples) >= SILENCE * np.abs(samples).max())
        return samples[max(heard[0] - edge, 0) : heard[-1] + edge]


def _voice_file(name: str) -> Path:
    if name.endswith(".bin"):
        return Path(name).expanduser()
    if folder := os.environ.get(FOLDER_VARIABLE):
        files = {file.stem: file for file in Path(folder).expanduser().glob("*.bin")}
        if name in files:
            return files[name]
        if name in NAMES or not files:
            raise BadlineError(
                f"{FOLDER_VARIABLE}: there is no {name}.bin in {folder}. Put it there, or unset the variable to "
                f"download it from huggingface.co/{REPOSITORY}."
            )
        raise BadlineError(f'--voice: no Kokoro voice called "{name}" in {folder}. {suggest(name, files)}')
    if name not in NAMES:
        raise BadlineError(f'--voice: no Kokoro voice called "{name}". {suggest(name, NAMES)}')
    try:
        return model_file(REPOSITORY, f"voices/{name}.bin")
    except BadlineError as error:
        raise BadlineError(
            f"--voice kokoro:{name}: could not download voices/{name}.bin from huggingface.co/{REPOSITORY}. "
            f"Check your connection, or copy that repository's voices folder here and set {FOLDER_VARIABLE} to it. "
            "Piper's voices do not need it."
        ) from error


def _styles(file: Path) -> NDArray[np.float32]:
    count = int(np.prod(STYLES_SHAPE))
    try:
        values, size = np.fromfile(file, "<f4", count), file.stat().st_size
    except OSError as error:
        raise BadlineError(f"--voice: cannot read {file} ({error.strerror}). Check the path.") from error
    # The format has no header, so only its size and its values tell it from any other file.
    if size != 4 * count or not 0 < np.abs(values).max() < LARGEST_STYLE_VALUE:
        raise BadlineError(
            f"{file}: this is not a Kokoro voice, which holds {4 * count:,} bytes of style vectors. "
            f"Download it again from huggingface.co/{REPOSITORY}."
        )
    return values.reshape(STYLES_SHAPE)


def _load(model: Path, tokenizer: Path) -> tuple[Any, dict[str, int]]:
    try:
        return repeatable_session(model.read_bytes() + _as_output(DURATIONS)), json.loads(tokenizer.read_bytes())[
            "model"
        ]["vocab"]
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise BadlineError(
            f"{tokenizer.parents[2]}: Kokoro's model is damaged ({error}). Delete the folder to download it again."
        ) from error


def _as_output(tensor: bytes) -> bytes:
    """Protocol buffers merge when they are joined, so this adds an output to the model that it follows."""
    for field in (1, 12, 7):  # ONNX's ValueInfoProto.name, within GraphProto.output, within ModelProto.graph.
        tensor = bytes([field << 3 | 2, len(tensor)]) + tensor
    return tensor
