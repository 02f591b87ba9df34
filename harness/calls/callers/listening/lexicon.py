"""Common facts, with the names that suites give them and the words in which agents ask for them.

`benchmarks/reader/fit_caller.py` writes the file.
"""

import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....llm.embeddings import Vectors, shared_embedder
from .words import vector_of

SAME_NAME = 0.85

_NUMBER = re.compile(r" (number|no|num|code|id)$")


class Lexicon:
    def __init__(self, entries: Sequence[dict[str, list[str]]]) -> None:
        self.phrases = [phrase.lower() for entry in entries for phrase in entry["phrases"]]
        self._phrases, self._phrase_starts = _vectors([entry["phrases"] for entry in entries])
        self._names, self._name_starts = _vectors([entry["names"] for entry in entries])
        self.entries_named = lru_cache(self._entries_named)

    def nearness(self, clause: str, hidden: Sequence[bool] = ()) -> NDArray[np.float32]:
        """To each entry. Fitting hides phrases, to learn what to make of a wording that the file lacks."""
        near = self._phrases @ vector_of(clause)
        return np.maximum.reduceat(np.where(hidden or False, 0, near), self._phrase_starts)

    def _entries_named(self, label: str) -> NDArray[np.bool_]:
        near = np.maximum.reduceat(self._names @ vector_of(label), self._name_starts)
        if near.max() < SAME_NAME and (shorter := _NUMBER.sub("", label)) != label:
            return self._entries_named(shorter)
        return near >= max(SAME_NAME, near.max() - 0.03)


def _vectors(lists: Sequence[Sequence[str]]) -> tuple[Vectors, NDArray[np.int_]]:
    vectors = shared_embedder().cached([text.lower() for texts in lists for text in texts])
    return vectors, np.cumsum([0, *map(len, lists[:-1])])


@cache
def lexicon() -> Lexicon:
    return Lexicon(json.loads((Path(__file__).parent / "assets" / "lexicon.json").read_text("utf-8")))
