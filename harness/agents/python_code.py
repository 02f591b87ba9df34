"""Calling an agent's own Python, sync or async, and saying where it went wrong."""

import asyncio
import contextlib
import inspect
import sysconfig
import threading
import traceback
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any, cast

from ...audio.support.errors import BadlineError
from ...fitness.transcript import Reply
from .protocol import AgentCrash, AgentSilent
from .replies import encodable, excerpt, parse_reply

Responder = Callable[..., Any]
"""Answers the turns of one call."""
CallFactory = Callable[[], Responder]

_OWN_FOLDER = Path(__file__).parent
_LIBRARY_FOLDERS = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


def call_factory(target: object, name: str, listens: bool) -> CallFactory:
    """A class gives each call its own instance; any other callable answers every call itself."""
    parameters = ("samples", "sample_rate") if listens else ("text",)
    listed = ", ".join(parameters)
    if inspect.isclass(target):
        if not any("__call__" in vars(base) for base in target.__mro__):
            raise BadlineError(f"{name}: instances of this class cannot be called. Add def __call__(self, {listed}).")
        if not _accepts(target, ()):
            raise BadlineError(f"{name}: this class is built with no arguments for each call. Give them defaults.")
        return cast(CallFactory, target)
    if not callable(target):
        raise BadlineError(f"{name}: this is of type {type(target).__name__}. Name a function or a class.")
    if not _accepts(target, parameters):
        other = "Leave out audio: for one that takes text." if listens else "One that takes sound is audio:FILE:NAME."
        raise BadlineError(f"{name}: this function must take ({listed}). {other}")
    return lambda: target


def _accepts(target: Callable[..., Any], arguments: tuple[str, ...]) -> bool:
    try:
        signature = inspect.signature(target, follow_wrapped=False)
    except (TypeError, ValueError):  # Some built-ins have no signature.
        return True
    try:
        signature.bind(*arguments)
    except TypeError:
        return False
    return True


class EventLoop:
    """One loop for all of an agent's calls, since async clients are tied to the loop that first used them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None

    def wait_for(self, awaitable: Awaitable[Any], timeout: float | None) -> Any:
        with self._lock:
            loop = self._loop = self._loop or _start_loop()
        future = asyncio.run_coroutine_threadsafe(_settle(awaitable), loop)
        try:
            value, error = future.result(timeout)
        except TimeoutError:
            raise AgentSilent(f"The agent gave no answer in {timeout:g} s.") from None
        finally:
            future.cancel()
        if error is not None:
            raise error
        return value

    def replace_if_blocked(self, patience_seconds: float = 1) -> None:
        """A coroutine that never yields would otherwise silence every later call."""
        if (loop := self._loop) is None:
            return
        responded = threading.Event()
        with contextlib.suppress(RuntimeError):  # It has just been closed.
            loop.call_soon_threadsafe(responded.set)
        if not responded.wait(patience_seconds) and self._loop is loop:
            self.close()

    def close(self) -> None:
        with self._lock:
            loop, self._loop = self._loop, None
        if loop is not None:
            with contextlib.suppress(RuntimeError):
                loop.call_soon_threadsafe(loop.stop)


def _start_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()

    def run() -> None:
        while True:
            # asyncio lets these two out of any task. The turn that awaits the task still sees them.
            with contextlib.suppress(SystemExit, KeyboardInterrupt):
                loop.run_forever()
                return loop.close()

    threading.Thread(target=run, name="badline-agent-loop", daemon=True).start()
    return loop


async def _settle(awaitable: Awaitable[Any]) -> tuple[Any, BaseException | None]:
    try:
        return await awaitable, None
    except BaseException as error:
        return None, error


def start_call(factory: CallFactory) -> Responder:
    with _blaming_the_agent():
        return factory()


def take_turn(responder: Responder, arguments: tuple[Any, ...], loop: EventLoop, timeout: float | None) -> Reply:
    """The timeout only cancels a coroutine. Whoever calls this must deal with code that blocks."""
    with _blaming_the_agent():
        answer = responder(*arguments)
        if inspect.isawaitable(answer):
            answer = loop.wait_for(answer, timeout)
        return parse_reply(answer)


@contextlib.contextmanager
def _blaming_the_agent() -> Iterator[None]:
    try:
        yield
    except (AgentCrash, AgentSilent, BadlineError):
        raise
    except BaseException as error:  # Ctrl-C never arrives here: this is a worker, or not the main thread.
        raise AgentCrash(f"The agent raised {describe_exception(error)}") from error


def describe_exception(error: BaseException) -> str:
    """Such as `KeyError: 'amount' (bot.py, line 12)`, naming the deepest frame that is not a library's."""
    try:
        message = str(error)
    except Exception:
        message = excerpt(error)
    summary = f"{type(error).__name__}: {message[:500]}".removesuffix(": ")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent != _OWN_FOLDER
        and Path(frame.filename).name != "contextlib.py"
        and not frame.filename.startswith("<")
    ]
    agents_own = [frame for frame in frames if not frame.filename.startswith(_LIBRARY_FOLDERS)]
    if frames and (agents_own or not isinstance(error, ImportError | SyntaxError)):
        deepest = (agents_own or frames)[-1]
        summary += f" ({Path(deepest.filename).name}, line {deepest.lineno})"
    return encodable(summary)
