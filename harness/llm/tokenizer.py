"""A model's own tokenizer."""

import json
from functools import cache
from pathlib import Path
from typing import Any


def token_ids(tokenizer: Path, text: str, most: int | None = None) -> list[int]:
    """With the marks for the start and the end, which are kept if the text is cut."""
    *body, end = _loaded(tokenizer).encode(text.encode(errors="replace").decode()).ids
    return [*body[: most and most - 1], end]


@cache
def _loaded(path: Path) -> Any:
    from tokenizers import Tokenizer

    # The settings for these two differ between versions of the library, so they are turned off in the file's own terms.
    tokenizer: Any = Tokenizer.from_str(
        json.dumps(json.loads(path.read_bytes()) | {"truncation": None, "padding": None})
    )
    # From tokenizers 1.0, only a compiled tokenizer encodes.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
