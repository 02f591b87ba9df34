"""The intent classifier: kernel ridge regression on sentence embeddings.

It trains in closed form in milliseconds, and a score falls towards 0 far from every example, so one threshold
rejects both doubtful and off-topic requests.
"""

import re

import numpy as np

from ..llm.embeddings import Embedder, Vectors
from .definition import Definition
from .slots import words

SHARPNESS = 1.5
RIDGE = 0.05


class IntentModel:
    def __init__(self, definition: Definition, embedder: Embedder) -> None:
        self._embedder = embedder
        self._names = list(definition.intents)
        labelled = [(text, name) for name, intent in definition.intents.items() for text in intent.examples]
        labelled += [(text, None) for text in definition.understanding.out_of_scope]
        self._examples = embedder.cached([wording(text) for text, _ in labelled])
        targets = np.array([[label == name for name in self._names] for _, label in labelled], float)
        self._weights = np.linalg.solve(self._closeness(self._examples) + RIDGE * np.eye(len(labelled)), targets)

    def classify(self, text: str) -> tuple[str, float]:
        """The likeliest intent, and a confidence from 0 to 1."""
        scores = (self._closeness(self._embedder([wording(text)])) @ self._weights)[0]
        best = int(scores.argmax())
        return self._names[best], float(np.clip(scores[best], 0, 1))

    def _closeness(self, vectors: Vectors) -> np.ndarray:
        return np.exp(SHARPNESS * (vectors.astype(float) @ self._examples.T - 1))


def wording(text: str) -> str:
    """The text without its particular numbers, which say nothing about the intent."""
    return re.sub(r"\d[\d.]*", "10", " ".join(words(text)))
