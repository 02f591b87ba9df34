"""Asking the model in such a way that a probe can go on without its answer."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from ..config.probing import Role
from .client import BadReply, BudgetSpent, Llm, Shape

Accepted = TypeVar("Accepted")


class Asker:
    """Shared by the roles, and safe to share between threads."""

    def __init__(self, llm: Llm, seed: int) -> None:
        self._llm, self._seed = llm, seed
        self._answers, self._unusable = Counter[Role](), Counter[Role]()
        self._spent: str | None = None
        self._lock = threading.Lock()

    @property
    def warnings(self) -> list[str]:
        unusable = [
            f"{count} of the language model's {self._answers[role]} answers as {role} could not be used."
            for role, count in self._unusable.items()
            if count
        ]
        return [f"{self._spent} The probe went on by rules.", *unusable] if self._spent else unusable

    def ask(
        self,
        role: Role,
        system: str,
        user: str,
        shape: type[Shape],
        accept: Callable[[Shape], Accepted | None],
        max_tokens: int = 100,
    ) -> Accepted | None:
        """What `accept` makes of the answer, or None. A failure of the endpoint itself is raised."""
        try:
            accepted = accept(self._llm.ask(system, user, shape, seed=self._seed, max_tokens=max_tokens))
        except BudgetSpent as spent:  # Later questions are still put, since the cache may answer them.
            self._spent = str(spent)
            return None
        except BadReply:
            accepted = None
        with self._lock:
            self._answers[role] += 1
            self._unusable[role] += accepted is None
        return accepted


def transcript(turns: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"Caller: {line}\nAgent: {reply}" for line, reply in turns)


def quoted_from(reply: str, quote: str) -> str | None:
    """The reply's own spelling of the quote, since models change capitals, apostrophes and the final stop."""
    wanted = _folded(quote.strip().strip('"\u201c\u201d').rstrip(".?! "))
    start = _folded(reply).find(wanted)
    # A word or two can be found in almost any reply.
    is_long_enough = len(wanted.split()) >= min(3, len(reply.split()))
    return reply[start : start + len(wanted)] if wanted and start >= 0 and is_long_enough else None


def _folded(text: str) -> str:
    """Of the same length, so that a place in it is a place in the text."""
    return "".join(" " if letter.isspace() else letter.lower()[0] for letter in text.replace("\u2019", "'"))
