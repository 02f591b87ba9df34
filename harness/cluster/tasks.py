"""The work that is done on a worker, and what it sends back."""

import copy
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from ...corpora.generated import ManifestEntry
from ..calls.clip_export import STEMS_FOLDER, render_entry
from ..calls.observability import Observability
from ..calls.opening import rules_of
from ..calls.phone_agent import PhoneAgent
from ..calls.plan import PlannedCall
from ..calls.runner import Runner
from ..calls.studio import AUDIO_FOLDER
from ..records.results import Result
from .parcels import Parcel, WorkersStudio
from .workplace import Job, Workplace

Value = TypeVar("Value")


@dataclass(frozen=True)
class Made(Generic[Value]):
    value: Value
    files: dict[str, bytes]
    """By their paths in the job's folder."""
    warnings: list[str]


@dataclass(frozen=True)
class Greeting:
    """What a worker knows once it has opened the agent."""

    name: str
    listens: bool
    recogniser: str | None


class PooledObservability(Observability):
    """Whether an agent never reports something shows only in all the workers' calls together."""

    def absorb(self, other: "PooledObservability") -> None:
        self._seen_structure = self._seen_structure or other._seen_structure
        if not self._seen_structure:
            self._doubts += other._doubts


def greet(place: Workplace, job: Job) -> Greeting:
    agent, recogniser = place.agent(job)
    return Greeting(place.in_users_words(job, agent.name), agent.listens, recogniser.name if recogniser else None)


def make_clips(place: Workplace, job: Job, parcel: Parcel) -> Made[ManifestEntry]:
    with _unpacked(place, parcel) as (call, studio, out):
        return Made(render_entry(call, out, job.settings.stems), _files(out), studio.voice_warnings())


def make_call(place: Workplace, job: Job, parcel: Parcel, control: bool) -> Made[tuple[Result, PooledObservability]]:
    agent, recogniser = place.agent(job)
    with _unpacked(place, parcel) as (call, studio, out):
        if isinstance(agent, PhoneAgent):
            agent = copy.copy(agent)
            agent.studio = studio  # The user's noise goes on between the caller's lines.
        seen = PooledObservability()
        result = Runner(agent, recogniser, rules_of(job.settings), out, lambda _: None, seen).call_once(call, control)
        result.reason = place.in_users_words(job, result.reason)
        return Made((result, seen), _files(out), studio.voice_warnings())


@contextmanager
def _unpacked(place: Workplace, parcel: Parcel) -> Iterator[tuple[PlannedCall, WorkersStudio, Path]]:
    with tempfile.TemporaryDirectory(dir=place.folder, ignore_cleanup_errors=True) as scratch:
        studio, out = WorkersStudio(place.studio, parcel, place.folder, Path(scratch)), Path(scratch, "out")
        for name in (AUDIO_FOLDER, STEMS_FOLDER):
            (out / name).mkdir(parents=True)
        yield studio.unpack(), studio, out


def _files(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
