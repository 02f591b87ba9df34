"""A job's records, each on disk as soon as it is known, so that nothing finished is lost however the job ends."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from ...corpora.generated import ManifestEntry
from ...corpora.lazy import Packed, at_places
from ...corpora.stored import json_line, read_json_lines
from .results import Result

Record = TypeVar("Record", Result, ManifestEntry)


@contextmanager
def journal(path: Path) -> Iterator[Callable[[BaseModel], None]]:
    """Gives a function that appends a record, from any thread."""
    lock = threading.Lock()
    with path.open("ab", buffering=0) as file:

        def append(record: BaseModel) -> None:
            line = json_line(record)
            with lock:
                start = file.seek(0, os.SEEK_END)
                try:
                    while line:
                        line = line[file.write(line) :]
                except OSError as error:
                    file.truncate(start)  # If room is freed, the next line must not follow half of this one.
                    error.filename = str(path)
                    raise

        yield append


def read_journal(model: type[Record], path: Path, newest: int) -> Sequence[Record]:
    """A record replaces any earlier one with its id. Half a line, which a killed job may leave, is cut off."""
    if not path.exists():
        return []
    with path.open("r+b") as file:
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
    places: dict[str, int] = {}

    def noted() -> Iterator[Record]:
        for place, record in enumerate(read_json_lines(model, path, newest)):
            places[record.id] = place
            yield record

    return at_places(Packed(model, noted()), places.values())
