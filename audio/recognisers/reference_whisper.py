"""OpenAI's own Whisper on PyTorch: slow, and the reference for the fast path."""

import importlib
import json
import threading
from copy import copy
from pathlib import Path
from typing import Any

from ..sound import WORKING_RATE, Sound
from ..support.errors import BadlineError
from .device import NO_REFERENCE_WHISPER, gpu_failure, name_on
from .whisper_weights import published_folder

# From Hugging Face's names for the weights to OpenAI's, applied in order.
RENAMES = {
    "model.": "",
    "layers.": "blocks.",
    "self_attn_layer_norm": "attn_ln",
    "encoder_attn_layer_norm": "cross_attn_ln",
    "final_layer_norm": "mlp_ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    "embed_positions.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
    "encoder.layer_norm": "encoder.ln_post",
    "decoder.layer_norm": "decoder.ln",
}


def load_reference_model(name: str) -> Any:
    """Built from the files that the fast path uses, so that one download serves both."""
    try:
        whisper = importlib.import_module("whisper.model")
    except ImportError as error:
        raise BadlineError(NO_REFERENCE_WHISPER) from error
    folder = published_folder(name)
    config = json.loads((folder / "config.json").read_bytes())
    model = whisper.Whisper(
        whisper.ModelDimensions(
            n_mels=config["num_mel_bins"],
            n_vocab=config["vocab_size"],
            n_audio_ctx=config["max_source_positions"],
            n_audio_state=config["d_model"],
            n_audio_head=config["encoder_attention_heads"],
            n_audio_layer=config["encoder_layers"],
            n_text_ctx=config["max_target_positions"],
            n_text_state=config["d_model"],
            n_text_head=config["decoder_attention_heads"],
            n_text_layer=config["decoder_layers"],
        )
    )
    weights = importlib.import_module("safetensors.torch").load_file(folder / "model.safetensors")
    model.load_state_dict({_renamed(key): value for key, value in weights.items() if key.startswith("model.")})
    return model.eval()


def _renamed(key: str) -> str:
    for old, new in RENAMES.items():
        key = key.replace(old, new)
    return key


class ReferenceWhisper:
    def __init__(self, model: str, language: str, device: str = "cpu") -> None:
        self.name = name_on(f"openai-whisper:{Path(model).name}", device)
        self._model = load_reference_model(model)
        try:
            self._model.to(device)
        except RuntimeError as error:
            raise gpu_failure(error) from error
        self._language = language
        self._lock = threading.Lock()  # Decoding installs hooks on the shared model.

    def in_language(self, language: str) -> "ReferenceWhisper":
        other = copy(self)
        other._language = language
        return other

    def transcribe(self, sound: Sound) -> str:
        samples = sound.resampled(WORKING_RATE).samples
        with self._lock:
            return self._model.transcribe(samples, language=self._language, temperature=0, fp16=False)["text"].strip()
