"""The client's side of Dask: reaching a cluster, checking it, and having requests done on it."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from ...audio.support.errors import BadlineError
from ...audio.support.memo import Memo
from .protocol import Lacking, Request, end_job, perform, perform_now
from .shared_files import SharedFiles
from .versions import SAME_EVERYWHERE, check_edition, edition, libraries
from .worker_state import Job, WorkerState

CONNECT_SECONDS = 10
"""For the scheduler to answer, and then for its first worker."""
REPLACEMENT_SECONDS = 60
"""For a new worker, once a running job has lost all of its own."""
MOST_FAILED_DELIVERIES = 3
_RESUME = "Finish the job with --resume."


@contextmanager
def connect(job: Job) -> Iterator["Connection"]:
    address = job.settings.cluster
    assert address, "without an address, Dask would start a cluster of its own"
    try:
        from distributed import Client
    except ImportError:
        raise BadlineError(
            '--cluster: Dask is not installed. In a clone of badline, run: pip install ".[cluster]"'
        ) from None
    start = "Start one with `dask scheduler`, and give the address that it prints."
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False, name="badline")
    except OSError as error:
        raise BadlineError(f"--cluster: no Dask scheduler answers at {address}. {start}") from error
    except (ValueError, TypeError, RuntimeError) as error:
        raise BadlineError(f'--cluster: "{address}" cannot be used as an address ({error}). {start}') from error
    with closing(Connection(client, job)) as connection:
        connection.check()
        yield connection


class Connection:
    """Several threads may each wait for a request."""

    def __init__(self, client: Any, job: Job) -> None:
        self.job = job
        self.warnings: list[str] = []
        self.stopped = False
        self._client, self._address = client, job.settings.cluster
        self._problem: str | None = None
        self._lock = threading.Lock()
        self._alarm = Future[None]()
        self._delivered: Memo[None] = Memo()
        self._last_had_workers = time.monotonic()

    def check(self) -> None:
        while not self.threads():
            if time.monotonic() - self._last_had_workers > CONNECT_SECONDS:
                raise BadlineError(
                    f"--cluster: the scheduler at {self._address} has no workers. "
                    f"Start some with: dask worker {self._address}"
                )
            time.sleep(0.2)
        # The first question is in the standard library, so a machine with no badline or an old one can answer it.
        for question, arguments in ((version, ("badline",)), (edition, ())):
            for machine, theirs in self._ask_everyone(question, *arguments).items():
                if isinstance(theirs, PackageNotFoundError):
                    raise BadlineError(f"--cluster: {machine} does not have badline. {SAME_EVERYWHERE}")
                if isinstance(theirs, Exception):
                    raise BadlineError(f"--cluster: {machine} cannot load this badline ({theirs}). {SAME_EVERYWHERE}")
                check_edition(machine, theirs, question(*arguments))
        if unlike := sorted(worker for worker, theirs in self._run(libraries).items() if theirs != libraries()):
            self.warn(
                f"--cluster: {len(unlike)} of the workers, such as {unlike[0]}, have other versions of the audio "
                "libraries, so clips and transcripts may differ from a local job's. Install the same versions."
            )

    def threads(self) -> int:
        """How many tasks the workers can do at once, as of now."""
        with self._scheduler():
            threads = sum(self._client.nthreads().values())
        if threads:
            self._last_had_workers = time.monotonic()
        elif time.monotonic() - self._last_had_workers > REPLACEMENT_SECONDS:
            raise self.stop_for(
                f"the scheduler at {self._address} has had no workers for {REPLACEMENT_SECONDS} s. Start some."
            )
        return threads

    def on_every_worker(self, request: Request) -> list[Any]:
        """A worker that dies meanwhile is left out, but there is at least one answer."""
        answers = self._run(perform_now, *request.sealed())
        if lacking := [answer for answer in answers.values() if isinstance(answer, Lacking)]:
            for answer in lacking:
                self._deliver(answer, request.needs)
            answers = self._run(perform_now, *request.sealed())
        if done := [_checked(answer) for answer in answers.values() if not isinstance(answer, Lacking)]:
            return done
        raise BadlineError(f"--cluster: no worker of {self._address} could start the job. Read the workers' logs.")

    def on_any_worker(self, request: Request, name: str) -> Any:
        """Dask gives the task to another worker if the first one dies. `name` says what it is in messages."""
        failed_deliveries = 0
        while isinstance(answer := self._task(request, name), Lacking):
            failed_deliveries += not self._deliver(answer, request.needs)
            if failed_deliveries == MOST_FAILED_DELIVERIES:
                raise self.stop_for(f"files cannot be sent to {answer.worker}. Check that the scheduler can reach it.")
        return _checked(answer)

    def warn(self, warning: str) -> None:
        with self._lock:
            if warning not in self.warnings:
                self.warnings.append(warning)

    def stop(self) -> None:
        """Every thread that waits for a task gets an error."""
        with self._lock:
            if not self.stopped:
                self.stopped = True
                self._alarm.set_result(None)

    def close(self) -> None:
        self.stop()
        with suppress(BadlineError):  # The workers of a lost scheduler clear up by themselves.
            self._run(end_job, self.job.id, timeout=CONNECT_SECONDS)
        self._client.close()

    def _task(self, request: Request, name: str) -> Any:
        from distributed import KilledWorker

        with self._scheduler():
            if self.stopped:
                raise CancelledError
            future = self._client.submit(perform, *request.sealed(), pure=False)
            try:
                return self._result(future)
            except KilledWorker as error:
                raise BadlineError(
                    f"--cluster: every worker that took {name} died, the last at {error.last_worker.address}. "
                    f"Read its log: it may need a higher --memory-limit. {_RESUME}"
                ) from error
            finally:
                future.release()

    def _result(self, future: Any) -> Any:
        """`Future.result` alone could not be woken by `stop`."""
        ready = Future[Any]()
        future.add_done_callback(ready.set_result)
        wait([ready, self._alarm], return_when=FIRST_COMPLETED)
        if self.stopped:
            raise CancelledError
        return future.result()

    def _deliver(self, lacking: Lacking, needs: Iterable[SharedFiles]) -> bool:
        """False if the worker has gone."""

        def ask(work: Callable[..., None], *arguments: Any) -> None:
            answers = self._run(perform_now, *Request(self.job, work, arguments).sealed(), workers=[lacking.worker])
            _checked(answers[lacking.worker])

        def send(shared: SharedFiles) -> None:
            for chunk in shared.chunks():
                if self.stopped:
                    return
                ask(WorkerState.receive, shared.key, *chunk)
            ask(WorkerState.mark_arrived, shared.key)

        try:
            for shared in needs:
                if shared.key in lacking.keys:
                    self._delivered.get((lacking.worker, lacking.state, shared.key), partial(send, shared))
        except KeyError:
            return False
        return True

    def _ask_everyone(self, question: Callable[..., str], *arguments: str) -> dict[str, Any]:
        """The scheduler needs badline too, because it unpickles each task."""
        answers = {f"the worker at {worker}": answer for worker, answer in self._run(question, *arguments).items()}
        with self._scheduler():
            try:
                theirs = self._client.run_on_scheduler(question, *arguments)
            except (ImportError, AttributeError) as error:
                theirs = error
        return answers | {f"the scheduler at {self._address}": theirs}

    def _run(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        workers: list[str] | None = None,
        timeout: float | None = None,
    ) -> dict[str, Any]:
        """The answer or the exception of each worker that can be reached."""
        with self._scheduler():
            answers = self._client.run(
                function, *arguments, workers=workers, on_error="return", callback_timeout=timeout
            )
        return {worker: answer for worker, answer in answers.items() if not isinstance(answer, OSError)}

    @contextmanager
    def _scheduler(self) -> Iterator[None]:
        lost = f"the connection to the scheduler at {self._address} was lost. Check that it is running."
        if self._client.status != "running":
            raise self.stop_for(lost)
        try:
            yield
        except (OSError, CancelledError) as error:
            raise self.stop_for(lost) from error
        except Exception as error:
            if self._client.status != "running":  # Dask has several errors for this, with no common base.
                raise self.stop_for(lost) from error
            raise

    def stop_for(self, problem: str) -> BadlineError:
        """The first problem is the cause, and the threads that it wakes report it too."""
        self._problem = self._problem or problem
        self.stop()
        return BadlineError(f"--cluster: {self._problem} {_RESUME}")


def _checked(answer: Any) -> Any:
    if isinstance(answer, Exception):
        raise answer
    return answer
