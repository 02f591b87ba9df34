"""Learning which effects pay: a Bayesian linear model of the harm that a recipe does."""

from collections.abc import Callable
from functools import cache, partial
from random import Random

import numpy as np

from ...audio.effects import EFFECTS, Knob
from ...audio.recipe import Recipe

NOISE_SPREAD = 0.3
# What is believed before any call, as a mean and a spread. Stronger settings do more harm, and nothing else is known.
STRENGTH_PRIOR = (0.08, 0.1)
CHOICE_PRIOR = (0.0, 0.06)
CASE_PRIOR = (0.0, 0.15)

Feature = tuple[str, ...]
Guess = Callable[[str, Recipe], float]
"""How much a recipe would degrade a case, from about 0 to 1."""


class EffectModel:
    """Each case has a term of its own, so that an effect gets no credit for being tried on a weak prompt."""

    def __init__(self) -> None:
        self._columns: dict[Feature, int] = {}
        self._rows: list[tuple[dict[Feature, float], float]] = []

    def learn(self, case: str, recipe: Recipe, degradation: float) -> None:
        features = _features(case, recipe)
        for feature in features:
            self._columns.setdefault(feature, len(self._columns))
        self._rows.append((features, degradation))

    def guesses(self, count: int, random: Random) -> list[Guess]:
        """Draws from the posterior. Acting on each in turn explores as much as the doubt warrants."""
        generator = np.random.default_rng(random.getrandbits(64))
        means, spreads = np.array([_prior(feature) for feature in self._columns]).reshape(-1, 2).T
        precision, pull = np.diag(spreads**-2), means / spreads**2
        for features, degradation in self._rows:
            columns = [self._columns[feature] for feature in features]
            values = np.array(list(features.values())) / NOISE_SPREAD
            precision[np.ix_(columns, columns)] += np.outer(values, values)
            pull[columns] += values * degradation / NOISE_SPREAD
        root = np.linalg.cholesky(precision)
        draws = np.linalg.solve(
            root.T, np.linalg.solve(root, pull)[:, None] + generator.standard_normal((len(pull), count))
        )
        return [partial(_guess, dict(zip(self._columns, map(float, draw), strict=True)), random) for draw in draws.T]


def _guess(weights: dict[Feature, float], random: Random, case: str, recipe: Recipe) -> float:
    features = _features(case, recipe)
    for feature in features:
        if feature not in weights:
            weights[feature] = random.gauss(*_prior(feature))
    return sum(weights[feature] * value for feature, value in features.items())


def _prior(feature: Feature) -> tuple[float, float]:
    return {"strength": STRENGTH_PRIOR, "case": CASE_PRIOR}.get(feature[0], CHOICE_PRIOR)


def _features(case: str, recipe: Recipe) -> dict[Feature, float]:
    features: dict[Feature, float] = {("case", case): 1, ("voice", recipe.voice): 1}
    for name in recipe.effects():
        knobs = EFFECTS[name].knobs
        features["strength", name] = min(_strength(knob, getattr(recipe, knob.field)) for knob in knobs)
        # This tells slow from fast, and one room or noise from another. SNRs are too many for a term each.
        choice = knobs[-1] if name == "noise" else knobs[0]
        features["choice", name, str(getattr(recipe, choice.field))] = 1
    return features


@cache
def _strength(knob: Knob, value: float) -> float:
    """Near 0 for the mildest step and 1 for the harshest."""
    return 1 if knob.mildest is None else _rank(knob, value) / max(_rank(knob, step) for step in knob.steps)


def _rank(knob: Knob, value: float) -> int:
    return len(knob.milder_steps(value)) + 1
