"""Counting what a job asks of language models, and stopping it at its budget."""

import threading
from typing import Any

from ...audio.support.errors import DeadEnd
from ..records.llm_usage import Usage


class BudgetSpent(DeadEnd):
    """The next request would pass `llm_budget`, so it was not sent."""


class Meter:
    """Clients that share one share its budget. Safe to share between threads."""

    def __init__(self, budget: int | None = None) -> None:
        self._budget = budget
        self._usage = Usage()
        self._lock = threading.Lock()

    @property
    def usage(self) -> Usage:
        with self._lock:
            return self._usage.model_copy()

    def start_at(self, spent: Usage) -> None:
        self._usage = spent.model_copy()

    def count_call(self) -> None:
        """Before the request is sent, so that threads cannot overspend between them."""
        with self._lock:
            if self._budget is not None and self._usage.calls >= self._budget:
                raise BudgetSpent(
                    f"llm_budget: all {self._budget:,} requests to the language model are spent. Raise --llm-budget."
                )
            self._usage.calls += 1

    def count_cached(self) -> None:
        with self._lock:
            self._usage.cached += 1

    def count_tokens(self, response: Any) -> None:
        """Some servers report none."""
        match response:
            case {"usage": {"prompt_tokens": int(prompt), "completion_tokens": int(completion)}}:
                with self._lock:
                    self._usage.prompt_tokens += prompt
                    self._usage.completion_tokens += completion
