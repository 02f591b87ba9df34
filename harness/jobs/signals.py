"""SIGTERM, which CI and containers send, stops a job as cleanly as Ctrl-C does."""

import signal
import threading
from contextlib import ExitStack


class Terminated(KeyboardInterrupt):
    """Whatever handles Ctrl-C handles this, and no `except Exception` swallows it."""


def interrupting_at_sigterm() -> ExitStack:
    """Until the result's block ends. A program that has a handler of its own keeps it."""
    restoring = ExitStack()
    if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        restoring.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _interrupt))
    return restoring


def _interrupt(*_: object) -> None:
    raise Terminated
