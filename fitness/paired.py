"""Whether two agents differ on the same clips. The unit is the case, because its clips pass and fail together."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from pydantic import BaseModel

from .statistics import Z_95, variance_from_voices

SIGNIFICANCE = 0.05
FEWEST_CASES = math.floor(math.log2(2 / SIGNIFICANCE)) + 1
"""With fewer, not even a loss in every case is significant."""


class Difference(BaseModel):
    """The new pass rate minus the old, with a 95% interval and a two-sided p-value, both over cases."""

    change: float
    low: float
    high: float
    p_value: float
    cases_worse: int
    cases_better: int

    @property
    def significant(self) -> bool:
        return self.p_value < SIGNIFICANCE

    @property
    def dropped(self) -> bool:
        return self.significant and self.change < 0


def paired_difference(clips: Iterable[tuple[str, bool, bool] | tuple[str, bool, bool, str | None]]) -> Difference:
    """From (case id, old passed, new passed, drawn voice) for each clip. With no clips, any change is possible.

    The voices widen the interval and not the test: an agent that loses the callers of one voice has got worse.
    """
    gains: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    voiced: list[tuple[str, str, int]] = []
    for case, old_passed, new_passed, *voice in clips:
        gains[case] += new_passed - old_passed
        sizes[case] += 1
        if voice and voice[0]:
            voiced.append((case, voice[0], new_passed - old_passed))
    if not sizes:
        return Difference(change=0, low=-1, high=1, p_value=1, cases_worse=0, cases_better=0)
    change = gains.total() / sizes.total()
    by_voice = variance_from_voices(((case, voice, gain - change) for case, voice, gain in voiced), sizes.total())
    low, high = _interval([(gains[case], size) for case, size in sizes.items()], by_voice)
    return Difference(
        change=change,
        low=max(-1, min(change, low)),
        high=min(1, max(change, high)),
        p_value=sign_flip_p_value(list(gains.values())),
        cases_worse=sum(gain < 0 for gain in gains.values()),
        cases_better=sum(gain > 0 for gain in gains.values()),
    )


def sign_flip_p_value(gains: Sequence[int]) -> float:
    """The exact chance of a total this far from zero, if each case's net gain were as likely to have been a loss."""
    smaller_side = min(sum(gain for gain in gains if gain > 0), -sum(gain for gain in gains if gain < 0))
    # chances[n] is the chance that the cases which fall on one side add up to n. Only the tail is needed.
    chances = np.zeros(smaller_side + 1)
    chances[0] = 1
    for size in (abs(gain) for gain in gains if gain):
        chances[size:] += chances[:-size]
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def _interval(cases: Sequence[tuple[float, float]], more_variance: float) -> tuple[float, float]:
    """A normal interval over (gain, clips), with one imagined case that broke whole and one that was fixed whole.

    Without those two, a few cases that all agree would give an interval of no width.
    """
    usual = sum(size for _, size in cases) / len(cases)
    padded = [*cases, (-usual, usual), (usual, usual)]
    total = usual * len(padded)
    centre = sum(gain for gain, _ in padded) / total
    half = Z_95 * math.sqrt(sum((gain - centre * size) ** 2 for gain, size in padded) / total**2 + more_variance)
    return centre - half, centre + half
