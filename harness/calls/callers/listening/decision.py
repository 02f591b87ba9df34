"""What the caller can decide to do about a reply."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from .facts import Fact
from .menus import Option


class Do(StrEnum):
    GIVE = auto()
    NAME = auto()
    """Give facts with their names, when asked what was wrong."""
    CHOOSE = auto()
    REQUEST = auto()
    CONFIRM = auto()
    ACCEPT = auto()
    DECLINE = auto()
    CORRECT = auto()
    REJECT = auto()
    """Say no to a read-back of another request."""
    REPEAT = auto()
    WAIT = auto()
    PARDON = auto()
    CLOSE = auto()
    GIVE_UP = auto()


class Decision(NamedTuple):
    kind: Do
    facts: Sequence[Fact] = ()
    """Those to give. For a yes, those that were read back."""
    option: Option | None = None
    question: str = ""
    """One that the caller cannot answer, or answers by a guess at what it wants."""
