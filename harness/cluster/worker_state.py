"""What a worker process holds for one job: its shared files, its models and its agent."""

import shutil
import tempfile
import threading
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...audio.recognisers import Recogniser
from ...audio.support.errors import BadlineError
from ...audio.support.memo import Memo
from ...corpora.clips import path_inside
from ..calls.clip_renderer import ClipRenderer
from ..calls.hearings import Hearings
from ..calls.opening import agent_and_recogniser
from ..calls.runner import AnyAgent
from ..config.settings import Settings
from ..llm.client import Llm, optional_llm
from .agent_files import PortableAgent
from .shared_files import SharedFiles, as_named

IDLE_SECONDS = 600
"""A client that is killed cannot say that its job is over. One that is only slow finds its state made afresh."""


@dataclass(frozen=True)
class Job:
    """It goes with every task, so that a worker may join at any time."""

    settings: Settings
    agent: PortableAgent = field(default_factory=lambda: PortableAgent(None))
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


class WorkerState:
    def __init__(self, worker: Any, locale: str | None = None) -> None:
        # Dask clears its own folder of what a killed worker leaves.
        self.folder = Path(tempfile.mkdtemp(prefix="badline-", dir=worker.local_directory)).resolve()
        self.renderer = ClipRenderer(locale=locale)
        self.arrived: set[str] = set()
        self.users = 0
        self.expiry: threading.Timer | None = None
        self._threads: int = worker.state.nthreads
        self._opened = ExitStack()
        self._agent: Memo[tuple[AnyAgent, Recogniser | None]] = Memo()
        self._hearings: Memo[Hearings] = Memo()
        self._llm: Memo[Llm | None] = Memo()

    def receive(self, key: str, relative: str, offset: int, content: bytes) -> None:
        path = path_inside(self.folder / key, relative)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("r+b" if offset else "wb") as file:
            file.seek(offset)
            file.write(content)

    def mark_arrived(self, key: str) -> None:
        self.arrived.add(key)

    def lacks(self, shared: SharedFiles) -> bool:
        return bool(shared.files) and shared.key not in self.arrived

    def agent(self, job: Job) -> tuple[AnyAgent, Recogniser | None]:
        return self._agent.get(None, lambda: self._open(job))

    def hearings(self, job: Job) -> Hearings:
        return self._hearings.get(None, lambda: Hearings(self.agent(job)[1], job.settings))

    def llm(self, job: Job) -> Llm | None:
        return self._llm.get(None, lambda: self._opened.enter_context(optional_llm(job.settings)))

    def in_users_words(self, job: Job, text: str) -> str:
        shared = job.agent.shared
        return as_named(text, {str(self._main(shared)): shared.name}) if shared else text

    def close(self) -> None:
        try:
            self._opened.close()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def _main(self, shared: SharedFiles) -> Path:
        return self.folder / shared.key / shared.main

    def _open(self, job: Job) -> tuple[AnyAgent, Recogniser | None]:
        agent = job.agent
        spec = agent.spec_at(self._main(agent.shared)) if agent.shared else agent.spec
        # The client spaces the calls, since the limit is on all the workers together.
        settings = job.settings.model_copy(update={"workers": self._threads, "calls_per_minute": None})
        try:
            return self._opened.enter_context(agent_and_recogniser(spec, settings))
        except BadlineError as error:
            raise BadlineError(self.in_users_words(job, str(error))) from error


_states: dict[tuple[str, str], WorkerState] = {}
"""By job and worker, since several workers may share a process."""
_lock = threading.Lock()


@contextmanager
def worker_state(job_id: str, worker: Any, locale: str | None = None) -> Iterator[WorkerState]:
    key = job_id, worker.address
    with _lock:
        state = _states[key] = _states.get(key) or WorkerState(worker, locale)
        state.users += 1
        if state.expiry:
            state.expiry.cancel()
    try:
        yield state
    finally:
        with _lock:
            state.users -= 1
            abandoned = not state.users and _states.get(key) is not state
            if not (state.users or abandoned):
                state.expiry = threading.Timer(IDLE_SECONDS, leave, (job_id, worker))
                state.expiry.daemon = True
                state.expiry.start()
        if abandoned:  # The job ended under this task, which may have opened or written more since.
            state.close()


def leave(job_id: str, worker: Any) -> None:
    """This also hangs up the calls in progress."""
    with _lock:
        state = _states.pop((job_id, worker.address), None)
    if state:
        if state.expiry:
            state.expiry.cancel()
        state.close()
