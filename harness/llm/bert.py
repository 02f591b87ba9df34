"""A BERT encoder's forward pass (Devlin et al. 2019)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy.special import softmax

from .transformer import Array, Transformer

_WORDS = "embeddings.word_embeddings.weight"


class Bert(Transformer):
    def __init__(self, config: Path, weights: Path) -> None:
        # The table of words is most of the file. It stays on disk, since a pass reads only a few of its rows.
        self._file = safe_open(weights, "numpy")
        names = [name for name in self._file.keys() if name != _WORDS]  # noqa: SIM118
        super().__init__(config, {name: self._file.get_tensor(name) for name in names})

    def __call__(self, batch: Sequence[Sequence[int]]) -> Array:
        """For each text, the mean over its tokens. The texts are of one length, so there is no padding."""
        count, length, table = len(batch), len(batch[0]), self._file.get_slice(_WORDS)
        state = np.array([[table[token : token + 1][0] for token in tokens] for tokens in batch])
        state += self._weights["embeddings.position_embeddings.weight"][:length]
        state += self._weights["embeddings.token_type_embeddings.weight"][0]
        state = self._norm(state, "embeddings.LayerNorm").reshape(count * length, -1)
        for layer in self._layers:
            heads = (self._heads(state, f"{layer}.attention.self.{role}") for role in ("query", "key", "value"))
            query, key, value = (one.reshape(len(one), count, length, -1) for one in heads)
            attended = softmax(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5, axis=-1) @ value
            attended = attended.transpose(1, 2, 0, 3).reshape(state.shape)
            change = self._linear(attended, f"{layer}.attention.output.dense")
            state = self._fed_forward(self._norm(state + change, f"{layer}.attention.output.LayerNorm"), layer)
        return state.reshape(count, length, -1).mean(axis=1)
