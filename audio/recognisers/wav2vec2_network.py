"""The forward pass of wav2vec 2.0 in NumPy. CTranslate2 runs only the large models, whose norms lie elsewhere."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from ..sound import Samples

ARCHITECTURE = {
    "model_type": "wav2vec2",
    "feat_extract_norm": "group",
    "do_stable_layer_norm": False,
    "conv_bias": False,
    "hidden_act": "gelu",
}
CONVOLUTION = "feature_extractor.conv_layers.{}.conv.weight"
POSITIONS = "encoder.pos_conv_embed.conv"


class Network:
    """Arrays are [frames, channels]. It keeps no state, so threads may share it."""

    def __init__(self, config: Mapping[str, Any], weights: Path, normalises: bool) -> None:
        for key, wanted in ARCHITECTURE.items():
            if config.get(key, wanted) != wanted:
                raise ValueError(f"its {key} is {config[key]}")
        self._config, self._normalises = config, normalises
        self._weights = own = {
            name.removeprefix("wav2vec2."): weight.astype(np.float32, copy=False)
            for name, weight in load_file(weights).items()
        }
        names = ("weight_g", "weight_v")
        if f"{POSITIONS}.weight_g" not in own:
            names = ("parametrizations.weight.original0", "parametrizations.weight.original1")
        length, direction = (own.pop(f"{POSITIONS}.{name}") for name in names)
        own[POSITIONS] = length * direction / np.sqrt(np.square(direction).sum(axis=(0, 1), keepdims=True))
        for name in (POSITIONS, *map(CONVOLUTION.format, range(len(config["conv_stride"])))):
            own[name] = np.ascontiguousarray(own[name].transpose(0, 2, 1))  # A frame's taps then lie side by side.

    def logits(self, samples: Samples) -> Samples:
        """For each 20 ms of 16 kHz sound, a score for each letter."""
        states = (_standardised(samples, 0, 1e-7) if self._normalises else samples)[:, None]
        for index, stride in enumerate(self._config["conv_stride"]):
            states = _convolved(states, self._weights[CONVOLUTION.format(index)], stride)
            if index == 0:
                states = self._norm(states, "feature_extractor.conv_layers.0.layer_norm", axis=0)
            states = _gelu(states)
        states = self._linear(self._norm(states, "feature_projection.layer_norm"), "feature_projection.projection")
        states = self._norm(states + self._positions(states), "encoder.layer_norm")
        for index in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layers.{index}"
            states = self._norm(states + self._attention(states, f"{layer}.attention"), f"{layer}.layer_norm")
            wide = _gelu(self._linear(states, f"{layer}.feed_forward.intermediate_dense"))
            states = states + self._linear(wide, f"{layer}.feed_forward.output_dense")
            states = self._norm(states, f"{layer}.final_layer_norm")
        return self._linear(states, "lm_head")

    def _positions(self, states: Samples) -> Samples:
        kernel, groups = self._weights[POSITIONS], self._config["num_conv_pos_embedding_groups"]
        padded = np.pad(states, ((kernel.shape[1] // 2,) * 2, (0, 0)))
        pairs = zip(np.split(padded, groups, axis=1), np.split(kernel, groups), strict=True)
        joined = np.concatenate([_convolved(part, taps, 1) for part, taps in pairs], axis=1)
        return _gelu(joined[: len(states)] + self._weights[f"{POSITIONS}.bias"])

    def _attention(self, states: Samples, name: str) -> Samples:
        shape = len(states), self._config["num_attention_heads"], -1
        query, key, value = (self._linear(states, f"{name}.{one}_proj").reshape(shape).swapaxes(0, 1) for one in "qkv")
        shares = softmax(query @ key.swapaxes(1, 2) * query.shape[2] ** -0.5, axis=2)
        return self._linear((shares @ value).swapaxes(0, 1).reshape(states.shape), f"{name}.out_proj")

    def _linear(self, states: Samples, name: str) -> Samples:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, states: Samples, name: str, axis: int = 1) -> Samples:
        standard = _standardised(states, axis, self._config["layer_norm_eps"])
        return standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _convolved(states: Samples, kernel: Samples, stride: int) -> Samples:
    """`kernel` is [outputs, taps, inputs]."""
    outputs, taps, inputs = kernel.shape
    windows = sliding_window_view(states.ravel(), taps * inputs)[:: stride * inputs]
    return np.ascontiguousarray(windows) @ kernel.reshape(outputs, -1).T


def _standardised(values: Samples, axis: int, epsilon: float) -> Samples:
    centred = values - values.mean(axis, keepdims=True)
    return centred / np.sqrt(np.square(centred).mean(axis, keepdims=True) + epsilon)


def _gelu(values: Samples) -> Samples:
    return values * (1 + erf(values * 0.5**0.5)) * 0.5
