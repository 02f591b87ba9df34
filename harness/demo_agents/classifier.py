"""Kernel ridge regression on sentence embeddings.

It trains in closed form in milliseconds, and a score falls towards 0 far from every example, so one threshold
rejects both doubtful and off-topic words.
"""

import re
from functools import lru_cache
from typing import Literal

import numpy as np

from ..llm.embeddings import shared_embedder
from ..llm.large_embeddings import large_embedder
from .slots import words

SHARPNESS = 1.5
RIDGE = 0.05
COMMON_RIDGE = 0.5
"""A common phrase is trusted less than one of the definition's own."""
CLASH = 0.6
"""A common phrase this like an example of something else is left out: for a pizza line, pizza is on topic."""

Examples = tuple[tuple[str, str | None], ...]
"""Phrases with their intents. None is for words to reject."""


class Classifier:
    def __init__(
        self, model: Literal["small", "large"], own: Examples, common: Examples, leaves_out_clashes: bool = False
    ) -> None:
        self._embedder = large_embedder() if model == "large" else shared_embedder()
        vectors, others = (self._embedder.cached([wording(text) for text, _ in one]) for one in (own, common))
        kept = np.arange(len(common))
        if leaves_out_clashes:
            differs = np.array([[label != other for _, other in own] for _, label in common])
            kept = kept[~((others @ vectors.T > CLASH) & differs).any(axis=1)]
        labels = [label for _, label in own] + [common[at][1] for at in kept]
        self._names = [label for label in dict.fromkeys(labels) if label]
        self._examples = np.vstack([vectors, others[kept]]).astype(float)
        targets = np.array([[label == name for name in self._names] for label in labels], float)
        ridge = np.diag(np.where(np.arange(len(labels)) < len(own), RIDGE, COMMON_RIDGE))
        self._weights = np.linalg.solve(self._closeness(self._examples) + ridge, targets)

    def __call__(self, text: str) -> tuple[str, float]:
        """The likeliest intent, and a confidence from 0 to 1."""
        scores = (self._closeness(self._embedder([wording(text)]).astype(float)) @ self._weights)[0]
        best = int(scores.argmax())
        return self._names[best], float(np.clip(scores[best], 0, 1))

    def _closeness(self, vectors: np.ndarray) -> np.ndarray:
        return np.exp(SHARPNESS * (vectors @ self._examples.T - 1))


fitted = lru_cache(8)(Classifier)
"""Most of a compiler's edits leave the examples as they were."""


def wording(text: str) -> str:
    """The text without its particular numbers, which say nothing about the intent."""
    return re.sub(r"\d[\d.]*", "10", " ".join(words(text)))
