"""SIGTERM, which CI and containers send, stops a job as cleanly as Ctrl-C does."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn


class Terminated(KeyboardInterrupt):
    """Whatever handles Ctrl-C handles this, and no `except Exception` swallows it."""


@contextmanager
def interrupting_at_sigterm() -> Iterator[None]:
    """A program that has a handler of its own keeps it."""

    def interrupt(*_: object) -> NoReturn:
        raise Terminated

    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
