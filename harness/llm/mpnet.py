"""An MPNet encoder's forward pass (Song et al. 2020)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import softmax

from .transformer import Array, Transformer

FIRST_POSITION = 2
"""The rows before it are for padding."""
FARTHEST = 128


class Mpnet(Transformer):
    def __init__(self, config: Path, weights: Path) -> None:
        super().__init__(config, load_file(weights))

    def __call__(self, batch: Sequence[Sequence[int]]) -> Array:
        """For each text, the mean over its tokens. The texts are of one length, so there is no padding."""
        count, length = len(batch), len(batch[0])
        words = self._weights["embeddings.word_embeddings.weight"][np.array(batch)]
        positions = self._weights["embeddings.position_embeddings.weight"][FIRST_POSITION:][:length]
        state = self._norm(words + positions, "embeddings.LayerNorm").reshape(count * length, -1)
        bias = self._bias(length)[:, None]
        for layer in self._layers:
            heads = (self._heads(state, f"{layer}.attention.attn.{role}") for role in "qkv")
            query, key, value = (one.reshape(len(one), count, length, -1) for one in heads)
            attended = softmax(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5 + bias, axis=-1) @ value
            change = self._linear(attended.transpose(1, 2, 0, 3).reshape(state.shape), f"{layer}.attention.attn.o")
            state = self._fed_forward(self._norm(state + change, f"{layer}.attention.LayerNorm"), layer)
        return state.reshape(count, length, -1).mean(axis=1)

    def _bias(self, length: int) -> Array:
        """For each head and pair of tokens, by their distance: exact when near, and logarithmic when far."""
        each_way = self._config["relative_attention_num_buckets"] // 2
        near = each_way // 2
        offset = np.subtract.outer(np.arange(length), np.arange(length))
        far = near + np.log2(np.maximum(abs(offset), near) / near) / np.log2(FARTHEST / near) * near
        bucket = np.where(abs(offset) < near, abs(offset), np.minimum(far.astype(int), each_way - 1))
        table = self._weights["encoder.relative_attention_bias.weight"]
        return table[bucket + each_way * (offset < 0)].transpose(2, 0, 1)
