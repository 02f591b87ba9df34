"""Sentence embeddings from a model that puts a text near its translations."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ...audio.language import language_of
from ...audio.support.downloads import model_file
from ...audio.support.errors import BadlineError
from .embeddings import Vectors
from .large_embeddings import FILES, BatchEmbedder

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COMMIT = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
DIMENSIONS = 384


class MultilingualEmbedder(BatchEmbedder):
    def __init__(self) -> None:
        try:
            files: list[Path] = [model_file(REPOSITORY, name, COMMIT) for name in FILES]
        except BadlineError as error:
            raise BadlineError(f"Reading replies that are not in English needs a model of 470 MB. {error}") from error
        super().__init__(files, DIMENSIONS)

    @cached_property
    def _model(self) -> Any:
        from .bert import Bert

        return Bert(self._files[0], self._files[2])


@cache
def multilingual_embedder() -> MultilingualEmbedder:
    return MultilingualEmbedder()


def embed(texts: Sequence[str]) -> Vectors:
    return multilingual_embedder()(texts)


def fetch_reader(languages: Iterable[str | None]) -> None:
    """If replies in any of them are read with it."""
    if any(language_of(code).is_glossed for code in languages):
        multilingual_embedder()
