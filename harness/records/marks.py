"""What a listener thought of each call, stored in the run by `Result.id`."""

from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field

from ...audio.support.errors import BadlineError
from ...corpora.stored import read_json, write_json

MARKS_FILE = "marks.json"
MARKS_FORMAT = 1
MAX_NOTE_CHARACTERS = 2_000
LOCK_WAIT_SECONDS = 10


class Mark(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    verdict: Literal["agent", "unfair"] | None = None
    """`agent`: the agent's fault. `unfair`: nobody could follow this clip. None: only a note."""
    note: str = Field(default="", max_length=MAX_NOTE_CHARACTERS)


class StoredMarks(BaseModel):
    version: int = MARKS_FORMAT
    marks: dict[str, Mark]


def read_marks(path: Path) -> dict[str, Mark]:
    """Read a run's marks file or the report's export. A run that nobody has marked has no file, and gives {}."""
    return read_json(StoredMarks, path, MARKS_FORMAT).marks if path.exists() else {}


def save_mark(path: Path, result_id: str, mark: Mark) -> None:
    """Set one mark and leave the others, even while another process does the same. An empty mark is removed."""
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_WAIT_SECONDS):
            marks = read_marks(path) | {result_id: mark}
            stored = StoredMarks(marks={key: marks[key] for key in sorted(marks) if marks[key] != Mark()})
            write_json(path, stored)
    except OSError as error:
        raise BadlineError(f"{path}: the mark was not saved ({error}). Check that the folder is writable.") from error
