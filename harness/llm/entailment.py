"""Whether one text follows from another, by a local model of natural language inference."""

import json
import threading
from functools import cache
from pathlib import Path
from typing import Any

from ...audio.support.cache import cached, digest
from ...audio.support.downloads import model_file
from ...audio.support.errors import BadlineError
from ...fitness.text.meaning import Inference
from .tokenizer import token_ids

REPOSITORY = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
COMMIT = "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
"""Pinned, so that a verdict does not change when the publisher updates the model."""
FILES = ("config.json", "tokenizer.json", "model.safetensors")

_ONE_AT_A_TIME = threading.Lock()
"""BLAS already uses every core, and workers that ask the same question then share the answer."""


def model_files() -> list[Path]:
    """The first use downloads them."""
    try:
        return [model_file(REPOSITORY, name, COMMIT) for name in FILES]
    except BadlineError as error:
        raise BadlineError(f"reply_like and reply_unlike need a model of 880 MB. {error}") from error


def entailment(premise: str, hypothesis: str) -> Inference:
    """Answers are kept on disk, so a rerun loads no model. Safe to call from several threads."""

    def infer() -> bytes:
        config, tokenizer, weights = model_files()
        return json.dumps(_model(config, weights)(_tokens(tokenizer, premise, hypothesis))).encode()

    with _ONE_AT_A_TIME:
        shares = json.loads(cached("entailment", digest(REPOSITORY, COMMIT, premise, hypothesis), infer))
    return Inference(shares["entailment"], shares["contradiction"])


def _tokens(tokenizer: Path, *texts: str) -> list[int]:
    """[CLS] premise [SEP] hypothesis [SEP]"""
    first, second = (token_ids(tokenizer, text) for text in texts)
    return [*first, *second[1:]]


@cache
def _model(config: Path, weights: Path) -> Any:
    from .deberta import Deberta

    return Deberta(config, weights)
