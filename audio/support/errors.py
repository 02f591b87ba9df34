"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadlineError(Exception):
    """The job cannot be done. The message names the place, the value and the remedy."""


class DeadEnd(BadlineError):
    """The remedy changes the job's inputs, so it cannot be resumed."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest known one, or else all of them."""
    choices = sorted(known)
    if close := get_close_matches(name.lower(), choices, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(choices)}."
