"""Work on a thread that cannot keep the process alive, as an executor's threads would."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

Value = TypeVar("Value")


class DaemonThread(threading.Thread):
    """Does its jobs one at a time, in the order given."""

    def __init__(self, name: str) -> None:
        super().__init__(name=name, daemon=True)
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self.start()

    def submit(self, job: Callable[[], Value]) -> Future[Value]:
        future: Future[Value] = Future()
        self._jobs.put((job, future))
        return future

    def close(self) -> None:
        """It ends after the jobs that it has been given. This does not wait."""
        self._jobs.put(None)

    def run(self) -> None:
        with suppress(SystemExit):  # An interruption may arrive just after its job has returned.
            while queued := self._jobs.get():
                job, future = queued
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(job())
                    except Exception as fault:
                        future.set_exception(fault)
