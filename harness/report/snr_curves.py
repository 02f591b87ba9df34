"""Pass rate against SNR, over all noise and for each one, and where it falls under the gate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...fitness.gate import EVERY_CALL, GateCheck
from ...fitness.statistics import Rate
from ..records.result_rows import ResultRow, group_by, rate_of
from ..records.snr_levels import Level, levels_of
from .breakdowns import prompts_differ

LABEL_WIDTH = 0.14
"""The share of the axis that a level's label needs."""


@dataclass(frozen=True)
class Point:
    level: Level
    position: float
    """Along the axis, from 0 at the loudest noise to 1."""
    rate: Rate
    gate: float | None

    @property
    def under_gate(self) -> bool:
        return self.gate is not None and (self.rate.rate or 0) < self.gate


@dataclass(frozen=True)
class Curve:
    noise: str | None
    """None for all of them together."""
    points: list[Point]
    """The loudest noise first."""
    cases: int
    different_prompts: bool

    @property
    def first_under_gate(self) -> Point | None:
        """The mildest level that was tried and fell short. Nothing is claimed about the SNRs in between."""
        return next((point for point in reversed(self.points) if point.under_gate), None)


@dataclass(frozen=True)
class SnrPlots:
    overall: Curve
    by_noise: list[Curve]
    """The hardest noise first. Empty when there was only one."""
    noises_differ_in_prompts: bool
    gate: float | None


def snr_plots(judged: Sequence[ResultRow], gate: Sequence[GateCheck]) -> SnrPlots | None:
    """None when no call had noise."""
    spoken = [(result.recipe, result) for result in judged if result.recipe]
    by_noise = group_by((None if recipe.snr_db is None else str(recipe.noise), result) for recipe, result in spoken)
    if not by_noise:
        return None
    clean = [result for recipe, result in spoken if recipe.snr_db is None]
    levels = levels_of({recipe.snr_db for recipe, _ in spoken})
    positions = _positions(sorted(set(levels.values()), key=lambda level: level.snr_db))
    limits = {check.scope: check.limit for check in gate if check.measure == "min_pass_rate"}

    def curve(noise: str | None, results: Sequence[ResultRow]) -> Curve:
        groups = group_by((levels[result.recipe.snr_db].label, result) for result in results if result.recipe)
        points = [
            Point(level, at, rate_of(groups[level.label]), limits.get(f"snr={level.label}", limits.get(EVERY_CALL)))
            for level, at in positions.items()
            if level.label in groups
        ]
        return Curve(noise, points, len({result.case for result in results}), prompts_differ(groups.values()))

    def with_clean_twins(results: Sequence[ResultRow]) -> list[ResultRow]:
        cases = {result.case for result in results}
        return [*results, *(result for result in clean if result.case in cases)]

    hardest_first = sorted(by_noise, key=lambda noise: (rate_of(by_noise[noise]).rate, noise))
    several = len(by_noise) > 1
    return SnrPlots(
        overall=curve(None if several else hardest_first[0], [result for _, result in spoken]),
        by_noise=[curve(noise, with_clean_twins(by_noise[noise])) for noise in hardest_first if several],
        noises_differ_in_prompts=prompts_differ(by_noise.values()),
        gate=limits.get(EVERY_CALL),
    )


def _positions(levels: list[Level]) -> dict[Level, float]:
    """To scale in dB, with `clean` a step beyond, unless the labels would then collide."""
    if len(levels) == 1:
        return {levels[0]: 0.5}
    places = [level.snr_db for level in levels if level.label != "clean"]
    if len(places) < len(levels):
        places.append(places[-1] + ((places[-1] - places[0]) / max(1, len(places) - 1) or 1))
    if min(higher - lower for lower, higher in pairwise(places)) < LABEL_WIDTH * (places[-1] - places[0]):
        places = list(range(len(levels)))
    return {level: (place - places[0]) / (places[-1] - places[0]) for level, place in zip(levels, places, strict=True)}
