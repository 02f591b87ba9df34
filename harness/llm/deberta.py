"""A DeBERTa-v3 classifier's forward pass in NumPy (He et al. 2021), since its publisher's runtime is PyTorch."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.special import erf, softmax

Array = NDArray[np.float32]


class Deberta:
    """Positions are relative, so an input of any length is read whole."""

    def __init__(self, config: Path, weights: Path) -> None:
        self._config = json.loads(config.read_bytes())
        stored = load_file(weights)
        # The largest table stays in half precision, since a pass reads only a few of its rows.
        self._words = stored.pop("deberta.embeddings.word_embeddings.weight")
        self._weights = {name.removeprefix("deberta."): stored.pop(name).astype(np.float32) for name in list(stored)}
        self._layers = [f"encoder.layer.{index}" for index in range(self._config["num_hidden_layers"])]
        positions = self._norm(self._weights["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
        self._positions = {
            layer: [self._heads(positions, layer, role) for role in ("query", "key")] for layer in self._layers
        }

    def __call__(self, tokens: Sequence[int]) -> dict[str, float]:
        """The probability of each label."""
        state = self._norm(self._words[list(tokens)].astype(np.float32), "embeddings.LayerNorm")
        buckets = self._buckets(len(tokens))
        for layer in self._layers:
            state = self._added(state, self._attention(state, layer, buckets), f"{layer}.attention.output")
            state = self._added(state, _gelu(self._linear(state, f"{layer}.intermediate.dense")), f"{layer}.output")
        logits = self._linear(_gelu(self._linear(state[:1], "pooler.dense")), "classifier")[0]
        return {self._config["id2label"][str(at)]: float(share) for at, share in enumerate(softmax(logits))}

    def _attention(self, state: Array, layer: str, buckets: NDArray[np.intp]) -> Array:
        """The sum of three scores: content to content, content to position and position to content."""
        query, key, value = (self._heads(state, layer, role) for role in ("query", "key", "value"))
        first, at = buckets.min(), np.arange(len(state))
        position_query, position_key = (one[:, first : buckets.max() + 1] for one in self._positions[layer])
        scores = (
            query @ key.swapaxes(1, 2)
            + (query @ position_key.swapaxes(1, 2))[:, at[:, None], buckets - first]
            + (key @ position_query.swapaxes(1, 2))[:, at[None, :], buckets - first]
        )
        attended = softmax(scores / (3 * query.shape[-1]) ** 0.5, axis=-1) @ value
        return attended.swapaxes(0, 1).reshape(state.shape)

    def _buckets(self, length: int) -> NDArray[np.intp]:
        """For each pair of tokens, the row of its distance: exact when near, and logarithmic when far."""
        span, longest = self._config["position_buckets"], self._config["max_position_embeddings"]
        near = span // 2
        offset = np.subtract.outer(np.arange(length), np.arange(length))
        far = np.ceil(np.log(np.maximum(abs(offset), near) / near) / np.log((longest - 1) / near) * (near - 1)) + near
        bucket = np.where(abs(offset) <= near, offset, np.sign(offset) * far)
        return np.clip(bucket + span, 0, 2 * span - 1).astype(np.intp)

    def _heads(self, state: Array, layer: str, role: str) -> Array:
        projected = self._linear(state, f"{layer}.attention.self.{role}_proj")
        return projected.reshape(len(state), self._config["num_attention_heads"], -1).swapaxes(0, 1)

    def _added(self, state: Array, change: Array, name: str) -> Array:
        return self._norm(state + self._linear(change, f"{name}.dense"), f"{name}.LayerNorm")

    def _linear(self, state: Array, name: str) -> Array:
        # For a few rows, BLAS is faster with the weights on the left.
        return (self._weights[f"{name}.weight"] @ state.T).T + self._weights[f"{name}.bias"]

    def _norm(self, state: Array, name: str) -> Array:
        spread = np.sqrt(state.var(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        standard = (state - state.mean(axis=-1, keepdims=True)) / spread
        return standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _gelu(state: Array) -> Array:
    return state * (1 + erf(state / 2**0.5)) / 2
