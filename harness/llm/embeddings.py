"""Sentence embeddings from a small local model."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...audio.support.cache import cached, digest
from ...audio.support.downloads import model_file

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
DIMENSIONS = 384
MAX_TOKENS = 128
PADDING_TOKEN = 0
REMEMBERED_TEXTS = 4096

Vectors = NDArray[np.float32]


class Embedder:
    """Texts to unit vectors, one row each. Safe to share between threads."""

    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer: Any = Tokenizer.from_file(str(model_file(REPOSITORY, "tokenizer.json")))
        # From tokenizers 1.0, only a compiled tokenizer encodes.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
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
        # Unpad and truncate by hand: the settings for both differ between versions of the tokenizer library.
        encoded = self._tokenizer.encode(text.encode(errors="replace").decode())
        *body, end = [token for token in encoded.ids if token != PADDING_TOKEN]
        ids = np.array([[*body[: MAX_TOKENS - 1], end]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = np.asarray(self._session.run(None, inputs)[0])[0].mean(axis=0)
        return mean / np.linalg.norm(mean)


@cache
def shared_embedder() -> Embedder:
    return Embedder()


def similarity(text: str, others: Sequence[str]) -> list[float]:
    vectors = shared_embedder()([text, *others])
    return (vectors[1:] @ vectors[0]).tolist()
