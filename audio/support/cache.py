"""The disposable cache: anything in it can be made again."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from .eviction import limit_bytes, on_disk, room_for

HASH_BYTES = 32
SCRATCH_SUFFIX = ".part"
ENTRIES_FOLDER = "entries"
"""What `cached` stores. Nothing outside it is ever evicted."""


def cache_root() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "badline"
    return Path(os.environ.get("BADLINE_CACHE") or default).expanduser()


def cache_folder(name: str) -> Path:
    folder = cache_root() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(*parts: object) -> str:
    """A hash of JSON values that is the same in every process and on every machine."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    """A reader sees the whole file or none of it. A large file is given in pieces."""
    scratch = path.with_name(f".{uuid.uuid4().hex}{SCRATCH_SUFFIX}")
    try:
        with scratch.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        scratch.replace(path)
    except OSError as error:
        if error.errno and not error.filename:  # A full disk names no file.
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def cached(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """Each entry starts with a hash of its key and content, so a damaged or misplaced one is made again."""
    if not (limit := limit_bytes()):
        return make()
    entries = cache_root() / ENTRIES_FOLDER
    path = entries / name / key
    if (content := _read_entry(path)) is not None:
        return content
    content = make()
    entry = _seal(path, content) + content
    if on_disk(len(entry)) <= limit:
        with suppress(OSError):  # A full, locked or read-only cache only costs time.
            path.parent.mkdir(parents=True, exist_ok=True)
            with room_for(len(entry), entries, limit):
                write_atomically(path, entry)
    return content


def _read_entry(path: Path) -> bytes | None:
    try:
        entry = path.read_bytes()
    except OSError:
        return None
    content = entry[HASH_BYTES:]
    if entry[:HASH_BYTES] != _seal(path, content):
        return None
    with suppress(OSError):
        os.utime(path)  # Eviction goes by this time. Many disks do not record reads.
    return content


def _seal(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + b"\0" + content).digest()


def draw(*parts: object) -> float:
    """A number from 0 up to 1 that depends on these values alone, and so not on the order of the work."""
    return int(digest(*parts)[:12], 16) / 16**12
