"""A DeBERTa-v3 classifier's forward pass (He et al. 2021)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.special import softmax

from .transformer import Array, Transformer, gelu


class Deberta(Transformer):
    """Positions are relative, so an input of any length is read whole."""

    def __init__(self, config: Path, weights: Path) -> None:
        stored = load_file(weights)
        # The largest table stays in half precision, since a pass reads only a few of its rows.
        self._words = stored.pop("deberta.embeddings.word_embeddings.weight")
        rest = {name.removeprefix("deberta."): stored.pop(name).astype(np.float32) for name in list(stored)}
        super().__init__(config, rest)
        positions = self._norm(self._weights["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
        self._positions = {layer: self._projections(positions, layer, "query", "key") for layer in self._layers}

    def __call__(self, tokens: Sequence[int]) -> dict[str, float]:
        """The probability of each label."""
        state = self._norm(self._words[list(tokens)].astype(np.float32), "embeddings.LayerNorm")
        buckets = self._buckets(len(tokens))
        for layer in self._layers:
            change = self._linear(self._attention(state, layer, buckets), f"{layer}.attention.output.dense")
            state = self._fed_forward(self._norm(state + change, f"{layer}.attention.output.LayerNorm"), layer)
        logits = self._linear(gelu(self._linear(state[:1], "pooler.dense")), "classifier")[0]
        return {self._config["id2label"][str(at)]: float(share) for at, share in enumerate(softmax(logits))}

    def _attention(self, state: Array, layer: str, buckets: NDArray[np.intp]) -> Array:
        """The sum of three scores: content to content, content to position and position to content."""
        query, key, value = self._projections(state, layer, "query", "key", "value")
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

    def _projections(self, state: Array, layer: str, *roles: str) -> list[Array]:
        return [self._heads(state, f"{layer}.attention.self.{role}_proj") for role in roles]
