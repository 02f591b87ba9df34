"""The steps that transformer encoders share, in NumPy, since their publishers' runtime is PyTorch."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf

Array = NDArray[np.float32]


class Transformer:
    def __init__(self, config: Path, weights: Mapping[str, Array]) -> None:
        self._config: dict[str, Any] = json.loads(config.read_bytes())
        self._weights = weights
        self._layers = [f"encoder.layer.{index}" for index in range(self._config["num_hidden_layers"])]

    def _heads(self, state: Array, name: str) -> Array:
        return self._linear(state, name).reshape(len(state), self._config["num_attention_heads"], -1).swapaxes(0, 1)

    def _fed_forward(self, state: Array, layer: str) -> Array:
        change = self._linear(gelu(self._linear(state, f"{layer}.intermediate.dense")), f"{layer}.output.dense")
        return self._norm(state + change, f"{layer}.output.LayerNorm")

    def _linear(self, state: Array, name: str) -> Array:
        # For a few rows, BLAS is faster with the weights on the left.
        return (self._weights[f"{name}.weight"] @ state.T).T + self._weights[f"{name}.bias"]

    def _norm(self, state: Array, name: str) -> Array:
        spread = np.sqrt(state.var(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        standard = (state - state.mean(axis=-1, keepdims=True)) / spread
        return standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def gelu(state: Array) -> Array:
    return state * (1 + erf(state / 2**0.5)) / 2
