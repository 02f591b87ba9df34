"""Starting a job so that it can be carried on, and carrying on with one that was stopped."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from ...audio.support.errors import BadlineError
from ...corpora.stored import read_json, write_json
from ...fitness.judge import NotReported
from ..config.settings import Settings
from .inputs import Inputs, difference
from .out_folder import JOB_FILE, check_out, claimed, locked, remove_scraps

JOB_FORMAT = 1


class Job(BaseModel):
    """What `--resume` and `merge` need to know of the job that writes a folder."""

    version: int = JOB_FORMAT
    command: Literal["generate", "run", "evolve"]
    started: datetime = Field(default_factory=lambda: datetime.now(UTC))
    finished: bool = False
    shard: str | None = None
    case_places: list[int] = []
    """In a shard: where each of its cases stands among those of the whole job."""
    calls: int | None = None
    """How many this folder is to hold, without controls. A search has a budget instead."""
    warnings: list[str] = []
    inputs: Inputs


def read_job(folder: Path) -> Job:
    return read_json(Job, folder / JOB_FILE, JOB_FORMAT)


def check_job_folder(settings: Settings, *inputs: Path) -> None:
    """As `check_out`, for a job that may be carrying on."""
    if settings.resume and settings.out is None:
        raise BadlineError("--resume: no folder was named. Add the --out of the job that was stopped.")
    if settings.out and not _resumes(settings.out, settings):
        check_out(settings.out, settings.overwrite, *inputs)


@contextmanager
def resumable(folder: Path, job: Job, names: Iterable[str], settings: Settings) -> Iterator[Job]:
    """Hold the folder, new or as a job with the same inputs left it. The job is finished if the block ends well.

    With nothing to carry on from, --resume starts afresh, so that one command serves a first try and a retry.
    """
    resumes = _resumes(folder, settings)
    with locked(folder) if resumes else claimed(folder, (JOB_FILE, *names), settings.overwrite):
        if resumes:
            earlier = read_job(folder)
            _refuse_changes(folder, earlier, job)
            remove_scraps(folder)
            job = job.model_copy(update={"started": earlier.started})
        try:
            write_json(folder / JOB_FILE, job)
            yield job
            write_json(folder / JOB_FILE, job.model_copy(update={"finished": True}))
        except NotReported:
            (folder / JOB_FILE).unlink()  # Its calls were judged on a guess, and the remedy changes the inputs.
            raise
        except (BadlineError, OSError, KeyboardInterrupt) as error:
            error.add_note(f"To carry on, repeat the command with --resume --out {shlex.quote(str(folder))}")
            raise


def _resumes(folder: Path, settings: Settings) -> bool:
    return settings.resume and (folder / JOB_FILE).is_file()


def _refuse_changes(folder: Path, earlier: Job, job: Job) -> None:
    if earlier.command != job.command:
        changed = "the command", earlier.command
    elif earlier.shard != job.shard:
        changed = "the option shard", earlier.shard or "none"
    elif not (changed := difference(job.inputs, earlier.inputs)):
        return
    name, was = changed
    raise BadlineError(
        f"--resume: {name} has changed since the job in {folder} began{was and f' (it was {was})'}. "
        "Put it back, or start again in another folder."
    )
