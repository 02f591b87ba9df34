"""Parts of cache keys: short values that change when a file, a model or the code does."""

import hashlib
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from .cache import digest

AUDIO_CODE = Path(__file__).parents[1]


def content_fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def model_fingerprint(*files: Path) -> str:
    """By place, size and time, since reading the weights would cost as much as loading them."""
    return digest([(str(file.resolve()), (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files])


@cache
def code_fingerprint(sources: tuple[Path, ...], libraries: tuple[str, ...]) -> str:
    """Of source files or folders, and of the versions of libraries, none of which is imported."""
    files = [file for source in sources for file in (sorted(source.rglob("[!.]*.py")) if source.is_dir() else [source])]
    return digest([content_fingerprint(file) for file in files], [_version(library) for library in libraries])


@cache
def _version(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:
        return None
