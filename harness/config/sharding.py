"""Dividing a job among machines. A case stays whole, so that no control is made twice."""

import re
from typing import NamedTuple

from ...audio.support.cache import digest

MOST_SHARDS = 10_000


class Shard(NamedTuple):
    number: int
    total: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text.strip())
        if not found or not 1 <= int(found[1]) <= int(found[2]) <= MOST_SHARDS:
            raise ValueError(f"write i/n, such as 2/4, with i from 1 to n, and n up to {MOST_SHARDS:,}")
        return cls(int(found[1]), int(found[2]))

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"

    def holds(self, case_id: str) -> bool:
        """By a hash, so that a case keeps its shard, and that shard's cache, whatever else is in the suite."""
        return int(digest("shard", case_id), 16) % self.total == self.number - 1
