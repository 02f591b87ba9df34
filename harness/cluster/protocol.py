"""What Dask calls on a worker. Requests arrive pickled, to be opened only by the edition that made them."""

import asyncio
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...audio.support.errors import BadlineError
from .shared_files import SharedFiles
from .versions import check_edition, edition
from .worker_state import Job, leave, worker_state


@dataclass(frozen=True)
class Request:
    job: Job
    work: Callable[..., Any]
    """It is given the worker's state and the arguments."""
    arguments: tuple[Any, ...] = ()
    needs: Sequence[SharedFiles] = ()

    def sealed(self) -> tuple[str, bytes]:
        return edition(), pickle.dumps(self)


@dataclass(frozen=True)
class Lacking:
    """The answer of a worker that must be sent some shared files first."""

    worker: str
    state: str
    keys: list[str]


def perform(sender: str, sealed: bytes, dask_worker: Any = None) -> Any:
    """A fault is returned and not raised, since Dask would log a raised one with all the task's arguments."""
    if (worker := dask_worker) is None:
        from distributed import get_worker

        worker = get_worker()
    machine = f"the worker at {worker.address}"
    try:
        check_edition(machine, edition(), sender)
    except BadlineError as error:
        return error
    request: Request = pickle.loads(sealed)
    try:
        with worker_state(request.job.id, worker, request.job.settings.locale) as state:
            if keys := [shared.key for shared in request.needs if state.lacks(shared)]:
                return Lacking(worker.address, str(state.folder), keys)
            return request.work(state, *request.arguments)
    except BadlineError as error:
        return BadlineError(f"{error} (On {machine}.)")
    except OSError as error:
        return BadlineError(f"--cluster: {machine} cannot use its disk ({error}). Check its --local-directory.")


async def perform_now(sender: str, sealed: bytes, dask_worker: Any) -> Any:
    """For `Client.run`, which calls it on the event loop that must stay free to send heartbeats."""
    return await asyncio.to_thread(perform, sender, sealed, dask_worker)


async def end_job(job_id: str, dask_worker: Any) -> None:
    await asyncio.to_thread(leave, job_id, dask_worker)
