"""What `--resume` and `merge` need to know of the job that writes a folder."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from ...corpora.stored import read_json

JOB_FILE = "job.json"
JOB_FORMAT = 1


class Inputs(BaseModel):
    badline: str
    suite: str
    """A hash of its cases."""
    options: dict[str, Any]
    """Those that may hold a key are hashed."""
    files: dict[str, str]
    """A hash of each of the user's files by its name, and of each spec by its role."""
    calls: str | None = None
    """A hash of their ids, and of any stored clips. A search has none, since it plans as it goes."""
    agent: str | None = None
    agent_file: str | None = None
    recogniser: str | None = None


class JobRecord(BaseModel):
    version: int = JOB_FORMAT
    command: str
    started: datetime = Field(default_factory=lambda: datetime.now(UTC))
    finished: bool = False
    shard: str | None = None
    case_places: list[int] = []
    """In a shard: where each of its cases stands among those of the whole job."""
    calls: int | None = None
    """How many this folder is to hold, without controls. None for a job that chooses them as it goes."""
    warnings: list[str] = []
    inputs: Inputs


def read_job(folder: Path) -> JobRecord:
    return read_json(JobRecord, folder / JOB_FILE, JOB_FORMAT)
