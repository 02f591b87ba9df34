"""Clips that have been transcribed and wait for a call, the most dangerous first."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..transcript import SAFE_FAILURES, Outcome
from ..weaknesses.trial import Subject
from .danger import Danger

Clip = TypeVar("Clip")

HARSH = 0.3
"""What a clip is worth when it is fair and not mild."""
PER_FURTHER_VOICE = 0.15
PER_UNTRIED_LOSS = 0.05
"""A key word that is often lost is worth one call, however safe it looks, since many callers would meet it."""
# How much a call makes further transcripts that hang on the same subject of its case less promising.
AFTER_PASS, AFTER_SAFE_FAILURE, AFTER_NEW_FAULT, AFTER_OLD_FAULT = 0.6, 0.9, 0.9, 0.6
AFTER_SAME_TRANSCRIPT = 0.5


@dataclass(frozen=True)
class Entry(Generic[Clip]):
    clip: Clip
    case: str
    transcripts: Hashable
    voice: str
    mild: bool
    danger: Danger


class Shortlist(Generic[Clip]):
    def __init__(self) -> None:
        self.entries: list[Entry[Clip]] = []
        self._voices: defaultdict[tuple[str, Subject | None], set[str]] = defaultdict(set)
        self._promise: defaultdict[tuple[str, Subject | None], float] = defaultdict(lambda: 1)
        self._losses: defaultdict[tuple[str, Subject | None], float] = defaultdict(float)
        self._tried: set[tuple[str, Subject | None]] = set()
        self._played: Counter[tuple[str, Hashable]] = Counter()
        self._faults: set[tuple[str, str]] = set()

    def add(self, entry: Entry[Clip]) -> None:
        self.entries.append(entry)
        self._voices[entry.case, entry.danger.subject].add(entry.voice)
        self._losses[entry.case, entry.danger.subject] += entry.danger.weight

    def take(self, count: int) -> list[Entry[Clip]]:
        """One at most for a subject of a case while there are others, since its answer bears on the rest."""
        seen: Counter[tuple[str, Subject | None]] = Counter()
        ranked = []
        for entry in reversed(sorted(self.entries, key=self._worth)):  # noqa: C413, since in a tie the latest is wanted.
            ranked.append((self._worth(entry) * AFTER_PASS ** seen[entry.case, entry.danger.subject], entry))
            seen[entry.case, entry.danger.subject] += 1
        chosen = [entry for _, entry in sorted(ranked, key=lambda pair: -pair[0])[:count]]
        taken = set(map(id, chosen))
        self.entries = [entry for entry in self.entries if id(entry) not in taken]
        return chosen

    def note(self, entry: Entry[Clip], outcome: Outcome, fault: str) -> None:
        """Of a call that was made."""
        self._played[entry.case, entry.transcripts] += 1
        self._tried.add((entry.case, entry.danger.subject))
        if outcome in ("pass", "inconclusive", *SAFE_FAILURES):
            factor = AFTER_SAFE_FAILURE if outcome in SAFE_FAILURES else AFTER_PASS
        else:
            factor = AFTER_OLD_FAULT if (entry.case, fault) in self._faults else AFTER_NEW_FAULT
            self._faults.add((entry.case, fault))
        self._promise[entry.case, entry.danger.subject] *= factor

    def _worth(self, entry: Entry[Clip]) -> float:
        """A mishearing that recurs in several voices is worth more, since it is likelier to be true of callers."""
        key = entry.case, entry.danger.subject
        recurrence = 1 + PER_FURTHER_VOICE * (len(self._voices[key]) - 1)
        novelty = self._promise[key] * AFTER_SAME_TRANSCRIPT ** self._played[entry.case, entry.transcripts]
        untried = PER_UNTRIED_LOSS * self._losses[key] * entry.danger.weight * (key not in self._tried)
        return (entry.danger.score + untried + 0.01) * recurrence * novelty * (1 if entry.mild else HARSH)
