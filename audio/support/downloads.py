"""Model files from Hugging Face: fetched once, then found without the network."""

import os
from pathlib import Path

from .cache import cache_folder
from .errors import BadlineError


def cached_model_file(repository: str, filename: str, commit: str | None = None) -> Path | None:
    """By the cache's documented layout, since the client's own look-up imports its whole HTTP stack."""
    folder = hub_cache() / f"models--{repository.replace('/', '--')}"
    try:
        path = folder / "snapshots" / (commit or (folder / "refs" / "main").read_text(encoding="ascii")) / filename
    except (OSError, ValueError):
        return None
    return path if path.is_file() else None


def model_file(repository: str, filename: str, commit: str | None = None) -> Path:
    """The local path of a model file. The first use downloads it, with a progress bar."""
    if cached := cached_model_file(repository, filename, commit):
        return cached
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, filename, revision=commit, cache_dir=hub_cache()))
    except Exception as error:  # The client raises its own, its HTTP library's and the system's errors.
        raise BadlineError(
            f"Could not download {filename} from huggingface.co/{repository} ({type(error).__name__}). "
            "Check the name and your connection. Once a model is cached, it works offline."
        ) from error


def hub_cache() -> Path:
    """Share the standard Hugging Face cache, unless the user has chosen a place for badline's."""
    if os.environ.get("BADLINE_CACHE"):
        return cache_folder("models")
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE)
