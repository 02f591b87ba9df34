"""Comparing people with their synthetic twins, and the shares of kinds of caller that would close the gap."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from .paired import Difference, paired_difference
from .statistics import Rate, Share, pass_rate
from .text.lost_words import word_losses

CLOSE_ENOUGH = 0.01
"""The gap over all conditions that the fit may leave."""
PRIOR_SPREAD = 1.5
"""Of the logarithm of a share. It keeps every kind in the population, and the fit from following chance."""
WORDS_LISTED = 10
FEWEST_SAYINGS = 3
CLEAR_DIFFERENCE = 2
"""In standard errors."""


@dataclass(frozen=True, slots=True)
class TwinCall:
    """A person's call and a twin's: the same words in the same stretch of noise."""

    case: str
    speaker: str
    """The case's id, where the suite names no speaker."""
    condition: str
    kind: str
    voice: str
    person_passed: bool
    twin_passed: bool
    person_heard: tuple[tuple[str, str], ...] = ()
    """Each line, and its transcript."""
    twin_heard: tuple[tuple[str, str], ...] = ()


class Gap(BaseModel):
    people: Rate
    twins: Rate
    difference: Difference
    """The twins' pass rate less the people's. Above 0, the twins flatter the agent."""

    @classmethod
    def of(cls, calls: Sequence[TwinCall]) -> "Gap":
        return cls(
            people=pass_rate((call.speaker, call.person_passed) for call in calls),
            twins=pass_rate((call.speaker, call.twin_passed, call.voice) for call in calls),
            difference=paired_difference((c.speaker, c.person_passed, c.twin_passed, c.voice) for c in calls),
        )

    @property
    def is_clear(self) -> bool:
        return not self.difference.low <= 0 <= self.difference.high


class WordGap(BaseModel):
    word: str
    people: Share
    """How often it was lost."""
    twins: Share


def word_gaps(calls: Sequence[TwinCall]) -> list[WordGap]:
    """The words that one side loses clearly more often than the other, the clearest first."""
    people = word_losses(line for call in calls for line in call.person_heard)
    twins = word_losses(line for call in calls for line in call.twin_heard)
    # The calls of one recording are no new evidence about people, so each recording counts once.
    recordings = word_losses((said, said) for _, said in {(c.case, said) for c in calls for said, _ in c.person_heard})

    def strength(word: str) -> float:
        first, second = people[word].rate or 0, twins[word].rate or 0
        mean, size = (first + second) / 2, recordings[word].total
        return abs(first - second) / math.sqrt(2 * mean * (1 - mean) / size) if first != second else 0

    said = [word for word in people if word in twins and recordings[word].total >= FEWEST_SAYINGS]
    clear = sorted((word for word in said if strength(word) >= CLEAR_DIFFERENCE), key=lambda word: -strength(word))
    return [WordGap(word=word, people=people[word], twins=twins[word]) for word in clear[:WORDS_LISTED]]


def fitted_shares(start: Mapping[str, float], calls: Sequence[TwinCall]) -> dict[str, float]:
    """The nearest to `start` that close the gap overall, and in each condition as far as the calls can tell it."""
    from scipy.optimize import least_squares

    gains: defaultdict[tuple[str | None, str], list[int]] = defaultdict(list)
    speakers: defaultdict[str, set[str]] = defaultdict(set)
    for call in calls:
        speakers[call.condition].add(call.speaker)
        for condition in (None, call.condition):
            gains[condition, call.kind].append(call.twin_passed - call.person_passed)
    kinds = [kind for kind, share in start.items() if share and (None, kind) in gains]
    gaps = np.array(
        [[fmean(gains.get((own, kind)) or gains[None, kind]) for kind in kinds] for own in (None, *speakers)]
    )
    tolerances = np.array([CLOSE_ENOUGH, *(0.5 / math.sqrt(len(own)) for own in speakers.values())])
    before = np.array([start[kind] for kind in kinds])

    def shares(shifts: NDArray[np.float64]) -> NDArray[np.float64]:
        return before * np.exp(shifts) / (before @ np.exp(shifts))

    best = least_squares(
        lambda shifts: np.concatenate([gaps @ shares(shifts) / tolerances, shifts / PRIOR_SPREAD]), np.zeros(len(kinds))
    )
    # A kind that was never drawn keeps its share, since nothing is known of it.
    fitted = dict(zip(kinds, map(float, shares(best.x) * before.sum()), strict=True))
    return {kind: round(fitted.get(kind, share), 4) for kind, share in start.items()}
