"""Sentence embeddings from a model that is more exact than the usual one, and some twenty times slower."""

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from ...audio.support.cache import cached, digest
from ...audio.support.downloads import model_file
from ...audio.support.errors import BadlineError
from .embeddings import MAX_TOKENS, Vectors
from .tokenizer import token_ids

REPOSITORY = "sentence-transformers/all-mpnet-base-v2"
COMMIT = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
DIMENSIONS = 768
BATCH = 32
REMEMBERED_TEXTS = 20_000


class BatchEmbedder:
    """Texts to unit vectors, one row each, by a model that runs in NumPy. Safe to share between threads."""

    def __init__(self, files: Sequence[Path], dimensions: int) -> None:
        self._files, self._dimensions = files, dimensions
        self._remembered: dict[str, Vectors] = {}
        self._one_at_a_time = threading.Lock()

    def __call__(self, texts: Sequence[str]) -> Vectors:
        with self._one_at_a_time:
            if len(self._remembered) > REMEMBERED_TEXTS:
                self._remembered.clear()
            self._embed([text for text in dict.fromkeys(texts) if text not in self._remembered])
            return np.array([self._remembered[text] for text in texts], np.float32).reshape(-1, self._dimensions)

    def _embed(self, texts: Sequence[str]) -> None:
        """Most of one short text's time goes on reading the weights, which a batch does once."""
        tokens = {text: token_ids(self._files[1], text, MAX_TOKENS) for text in texts}
        for _, group in groupby(sorted(texts, key=lambda text: len(tokens[text])), lambda text: len(tokens[text])):
            alike = list(group)
            for batch in (alike[at : at + BATCH] for at in range(0, len(alike), BATCH)):
                means = self._model([tokens[text] for text in batch])
                self._remembered.update(zip(batch, means / np.linalg.norm(means, axis=1, keepdims=True), strict=True))

    @cached_property
    def _model(self) -> Any:
        raise NotImplementedError


class LargeEmbedder(BatchEmbedder):
    def __init__(self) -> None:
        try:
            files = [model_file(REPOSITORY, name, COMMIT) for name in FILES]
        except BadlineError as error:
            remedy = 'To do without it, put "model: small" under "understanding" in the definition.'
            raise BadlineError(f"The large intent model is a download of 420 MB. {error} {remedy}") from error
        super().__init__(files, DIMENSIONS)

    def cached(self, texts: Sequence[str]) -> Vectors:
        """The same vectors, kept on disk: for a list that is needed at every start."""
        key = digest(REPOSITORY, COMMIT, MAX_TOKENS, list(texts))
        stored = cached("embeddings", key, lambda: self(texts).tobytes())
        return np.frombuffer(stored, np.float32).reshape(len(texts), DIMENSIONS)

    @cached_property
    def _model(self) -> Any:
        from .mpnet import Mpnet

        return Mpnet(self._files[0], self._files[2])


@cache
def large_embedder() -> LargeEmbedder:
    return LargeEmbedder()
