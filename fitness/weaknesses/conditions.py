"""The conditions under which a weakness shows most."""

import math
from collections.abc import Collection, Sequence

from ...audio.recipe import Recipe
from ..statistics import Share
from .trial import Trial
from .weakness import Condition

CLEAR_RISE = 2.3
"""In standard errors. Many conditions are looked at, so it is stricter than usual."""
FEWEST_FAILURES = 3
LISTED = 3


def raising_conditions(trials: Sequence[Trial], failed: Collection[str]) -> list[Condition]:
    """`failed` has the ids of those in which it showed. Conditions come together, so these are leads and not causes."""
    calls = [(_conditions(trial.recipe), trial.id in failed) for trial in trials if trial.recipe]
    rises = []
    for name in sorted({name for names, _ in calls for name in names}):
        under, other = (Share.of(shown for names, shown in calls if (name in names) == has) for has in (True, False))
        pooled = (under.count + other.count) / len(calls)
        if under.count >= FEWEST_FAILURES and other.total and pooled < 1:
            error = math.sqrt(pooled * (1 - pooled) * (1 / under.total + 1 / other.total))
            rise = (under.count / under.total - other.count / other.total) / error
            rises.append((rise, Condition(name=name, under_it=under, otherwise=other)))
    return [one for rise, one in sorted(rises, key=lambda pair: -pair[0])[:LISTED] if rise >= CLEAR_RISE]


def _conditions(recipe: Recipe) -> set[str]:
    """Strengths are pooled, since each alone is met too seldom."""
    named = {
        "noise": f"{recipe.noise} noise",
        "tempo": "fast speech" if recipe.tempo > 1 else "slow speech",
        "pitch": "a higher pitch" if recipe.pitch_semitones > 0 else "a lower pitch",
        "mumble": "mumbling",
        "room": "room echo",
        "quiet": "a low level",
        "loss": "packet loss",
        "talker": "a second talker",
        "burst": "a burst of noise",
        "cut-off": "a cut-off start",
        "restart": "a false start",
    }
    return {named.get(name, words if name in ("accent", "line") else name) for name, words in recipe.effects().items()}
