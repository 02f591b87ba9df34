"""The one kind of model behind the caller's choices. `benchmarks/reader/fit_caller.py` fits its weights.

Each part of a reply, such as a clause or a value, chooses one candidate by a softmax over linear scores. A label holds
if any part chose it.
"""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

Model = Literal["asked", "contradicted", "wanted"]
Features = dict[str, float]


class Candidate(NamedTuple):
    label: str | None
    features: Features


Choice = list[Candidate]


def chances(model: Model, choices: Iterable[Choice], handicaps: Mapping[str, float] | None = None) -> dict[str, float]:
    """By label, in the order in which the reply brings them up.

    A label's handicap counts only in a part where another label then beats choosing none.
    """
    weights, missed, likeliest = _weights()[model], dict[str, float](), dict[str, tuple[float, int]]()
    for place, choice in enumerate(choices):
        scores = [sum(weights.get(name, 0) * value for name, value in features.items()) for _, features in choice]
        if handicaps:
            lowered = [score - handicaps.get(label or "", 0) for score, (label, _) in zip(scores, choice, strict=True)]
            scores = lowered if choice[lowered.index(max(lowered))].label else scores
        odds = [math.exp(score - max(scores)) for score in scores]
        for (label, _), odd in zip(choice, odds, strict=True):
            if label is not None:
                missed[label] = missed.get(label, 1) * (1 - odd / sum(odds))
                likeliest[label] = max(likeliest.get(label, (0, 0)), (odd / sum(odds), place))
    return {label: 1 - missed[label] for label in sorted(missed, key=lambda label: likeliest[label][1])}


def crossed(tag: str, ones: Iterable[str], others: Iterable[str], value: float = 1) -> Features:
    return {f"{tag}:{one}:{other}": value for other in others for one in ones}


@cache
def _weights() -> dict[Model, dict[str, float]]:
    return json.loads((Path(__file__).parent / "assets" / "weights.json").read_text("utf-8"))
