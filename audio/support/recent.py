"""Parts of a rendering that the next few clips of a grid need too."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from .memo import Memo

Value = TypeVar("Value")

MOST_SECONDS = 400


class Recent:
    """A `Memo` that holds only so many seconds of audio, and forgets what was used longest ago."""

    def __init__(self, most_seconds: float = MOST_SECONDS) -> None:
        self._spare_seconds = most_seconds
        self._entries: OrderedDict[Hashable, tuple[Memo[Any], float]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, seconds: float, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key not in self._entries:
                self._entries[key] = Memo(), seconds
                self._spare_seconds -= seconds
            self._entries.move_to_end(key)
            memo, _ = self._entries[key]
            while self._spare_seconds < 0 and self._entries:
                self._spare_seconds += self._entries.popitem(last=False)[1][1]
        return memo.get(None, make)
