"""Keeping the cache's entries within their size limit, however many processes write them."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import BadlineError

DEFAULT_LIMIT_MB = 2000
BLOCK_BYTES = 4096
"""A transcript is a few words long, and still takes a whole block of the disk."""
KEPT_SHARE = 0.9
"""Evicting more than is needed spares the next writes a scan."""
TALLY_FILE = "bytes-used"
LOCK_FILE = "lock"
LOCK_SECONDS = 10
LOCK_POLL_SECONDS = 0.002


def limit_bytes() -> int:
    given = os.environ.get("BADLINE_CACHE_MB") or DEFAULT_LIMIT_MB
    with suppress(ValueError):
        if 0 <= (limit := float(given) * 1e6) < math.inf:
            return round(limit)
    raise BadlineError(f'BADLINE_CACHE_MB: "{given}" is not a size. Give megabytes, such as 500, or 0 for no cache.')


def on_disk(size: int) -> int:
    return -(-size // BLOCK_BYTES) * BLOCK_BYTES


@contextmanager
def room_for(size: int, entries: Path, limit: int) -> Iterator[None]:
    """Make room in `entries`, whose sub-folders hold them, and keep other writers out meanwhile. Readers never wait.

    A running tally stands in for a scan. It is raised before the write, so a crash can only make it too high,
    and each eviction sets it right.
    """
    from filelock import FileLock

    tally, needed = entries / TALLY_FILE, on_disk(size)
    with FileLock(entries / LOCK_FILE).acquire(LOCK_SECONDS, LOCK_POLL_SECONDS):
        used = _read_tally(tally)
        if used is None:
            used = _evict(entries, limit - needed)
        elif used + needed > limit:
            used = _evict(entries, KEPT_SHARE * limit - needed)
        tally.write_text(str(used + needed))
        yield


def _read_tally(tally: Path) -> int | None:
    with suppress(OSError, ValueError):
        if (used := int(tally.read_bytes())) >= 0:
            return used
    return None


def _evict(entries: Path, most_bytes: float) -> int:
    """Delete the least recently used until the rest fit, and return their size."""
    found: list[tuple[int, int, Path, str]] = []
    for folder in filter(Path.is_dir, entries.iterdir()):
        with suppress(OSError), os.scandir(folder) as listing:  # A Path for each would double the memory.
            for entry in listing:
                with suppress(OSError):
                    stat = entry.stat()
                    found.append((stat.st_mtime_ns, on_disk(stat.st_size), folder, entry.name))
    used = sum(size for _, size, _, _ in found)
    for _, size, folder, name in sorted(found):
        if used <= most_bytes:
            break
        with suppress(OSError):  # Windows keeps a file that is being read.
            (folder / name).unlink(missing_ok=True)
            used -= size
    return used
