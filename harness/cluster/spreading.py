"""Keeping a cluster busy from a long, lazy list, with a bounded number of tasks in flight."""

import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from ...audio.support.errors import BadlineError
from .connection import Connection

Item = TypeVar("Item")
Done = TypeVar("Done")

TASKS_PER_THREAD = 2
"""One is at work while the next is on its way."""
MOST_IN_FLIGHT = 1024
RECOUNT_SECONDS = 1


def spread(
    work: Callable[[Item], Done], items: Iterable[Item], connection: Connection, most: int | None = None
) -> Generator[Done, None, None]:
    """Each item has a thread here, which waits for the cluster. Their number follows that of the workers.

    As in a local job, an error lets the work in hand finish. Ctrl-C and the loss of the cluster do not.
    """
    waiting, running = iter(items), set[Future[Done]]()
    limit, counted = 1, float("-inf")
    problem: BadlineError | None = None
    pool = ThreadPoolExecutor(MOST_IN_FLIGHT, "badline-cluster")
    try:
        while True:
            if time.monotonic() - counted >= RECOUNT_SECONDS:
                limit = min(max(TASKS_PER_THREAD * connection.threads(), 1), most or MOST_IN_FLIGHT)
                counted = time.monotonic()
            if not problem:
                running |= {pool.submit(work, item) for item in islice(waiting, max(limit - len(running), 0))}
            if not running:
                break
            finished, running = wait(running, RECOUNT_SECONDS, FIRST_COMPLETED)
            for future in finished:
                try:
                    yield future.result()
                except BadlineError as error:
                    problem = problem or error
    finally:
        if running:
            connection.stop()
        pool.shutdown(wait=False, cancel_futures=True)
    if problem:
        raise problem
