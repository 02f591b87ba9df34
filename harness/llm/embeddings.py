"""Sentence embeddings from a small local model."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ...audio.support.cache import cached, digest
from ...audio.support.downloads import model_file
from .tokenizer import token_ids

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
DIMENSIONS = 384
MAX_TOKENS = 128
REMEMBERED_TEXTS = 4096

Vectors = NDArray[np.float32]


class Embedder:
    """Texts to unit vectors, one row each. Safe to share between threads."""

    def __init__(self) -> None:
        import onnxruntime

        self._tokenizer = model_file(REPOSITORY, "tokenizer.json")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        weights = model_file(REPOSITORY, WEIGHTS)
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
        # The weights' path holds their revision.
        self._identity = (str(weights), onnxruntime.__version__, MAX_TOKENS)
        self._remembered = lru_cache(REMEMBERED_TEXTS)(self._vector)

    def __call__(self, texts: Sequence[str]) -> Vectors:
        # One at a time: the model is quantised per batch, so batch-mates would shift each other's vectors.
        return np.array([self._remembered(text) for text in texts], np.float32).reshape(len(texts), DIMENSIONS)

    def cached(self, texts: Sequence[str]) -> Vectors:
        """The same vectors, kept on disk: for a list that is needed at every start."""
        stored = cached("embeddings", digest(self._identity, list(texts)), lambda: self(texts).tobytes())
        return np.frombuffer(stored, np.float32).reshape(len(texts), DIMENSIONS)

    def _vector(self, text: str) -> Vectors:
        ids = np.array([token_ids(self._tokenizer, text, MAX_TOKENS)], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = np.asarray(self._session.run(None, inputs)[0])[0].mean(axis=0)
        return mean / np.linalg.norm(mean)


@cache
def shared_embedder() -> Embedder:
    return Embedder()


def similarity(text: str, others: Sequence[str]) -> list[float]:
    vectors = shared_embedder()([text, *others])
    return (vectors[1:] @ vectors[0]).tolist()
