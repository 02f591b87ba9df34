"""Choosing the next calls."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from ...audio.effects import EFFECTS, MOMENTS
from ...audio.recipe import Recipe
from ...corpora.case import Case
from ..fairness import MILD_SNR_DB
from ..text.words import words_of
from ..transcript import SAFE_FAILURES
from .archive import Archive, Elite
from .effect_model import EffectModel, Guess
from .key_words import KeyWords
from .space import SEEDS, Candidate, Observation, Space, draw_snr

RANDOM_DRAWS_PER_CALL = 20

OFFSPRING_PER_CALL = 24
FINALISTS = 3
# An agent acts wrongly on a near miss. Past that, it hears nonsense and safely asks again.
AIMED_DEGRADATION = 0.55
GARBLED_WER = 0.7
NEW_SPEECH = 0.1
"""Counts against an offspring that has to be synthesised, which takes longer than to recognise it."""
MILD_SHARE = 0.85
SNR_SPREAD_DB = 3
BACK_OFF_DB = (0, 3, 6, 12)

# What a call is worth to its case. A case that only repeats itself loses, and gets fewer calls.
NEW_FAULT = 1.0
FAULT_NOW_MILD = 0.7
SAFE_FAILURE = 0.03
NEW_MISHEARING = 0.4
OLD_FAULT = -0.3
PRIOR_EARNINGS, PRIOR_CALLS = 0.8, 5
MEMORY = 0.93


class RandomSearch:
    """The baseline: uniform over the same space, behind the same gate. Every clip is played to the agent."""

    skips_repeats = False
    screens = False
    """Whether more clips are transcribed than can be played."""

    def __init__(self, space: Space, cases: Iterable[Case], seed: int) -> None:
        self._space, self._random = space, Random(seed)

    def ask(self, calls: int) -> list[list[Candidate]]:
        return [[self._draw() for _ in range(RANDOM_DRAWS_PER_CALL)] for _ in range(calls)]

    def tell(self, candidate: Candidate, seen: Observation | None) -> None:
        """It learns nothing."""

    def overhear(self, candidate: Candidate, heard: str, wer: float, danger: float) -> None:
        """Nor from transcripts."""

    def _draw(self) -> Candidate:
        case = self._random.choice(list(self._space.cases))
        return Candidate(case, self._space.draw(case, self._random))


class DistinctSearch(RandomSearch):
    """A stronger baseline, which plays no transcript twice."""

    skips_repeats = True


class EvolutionarySearch:
    """The archive's elites are the population. Offspring are free, so many are bred for each clip that is made."""

    skips_repeats = True
    screens = True

    def __init__(self, space: Space, cases: Iterable[Case], seed: int) -> None:
        self._space, self._random = space, Random(seed)
        self._archive, self._effects, self.key_words = Archive(), EffectModel(), KeyWords(cases)
        self._earnings: dict[str, float] = defaultdict(float)
        self._calls: dict[str, float] = defaultdict(float)
        self._fault_is_mild: dict[tuple[str, str], bool] = {}
        self._transcripts: set[tuple[str, ...]] = set()
        self._tried: set[tuple[str, Recipe]] = set()
        self._overheard: set[tuple[str, Recipe]] = set()
        self._spoken: set[tuple[object, ...]] = set()
        self._voices: dict[tuple[str, str], set[str]] = defaultdict(set)
        """Those in which each fault of a case has shown."""

    def ask(self, calls: int) -> list[list[Candidate]]:
        """For each call, candidates in order of preference. Only the first that the gate admits costs a call."""
        planned: dict[str, int] = defaultdict(int)
        slots = []
        for guess in self._effects.guesses(calls, self._random):
            case = max(self._space.cases, key=lambda case: self._promise(case, planned[case]))
            planned[case] += 1
            slots.append(self._finalists(case, guess))
        return slots

    def tell(self, candidate: Candidate, seen: Observation | None) -> None:
        """None means that the gate refused it."""
        case = candidate.case
        self._tried.add((case, candidate.recipe))
        if seen is None or not seen.fair:
            self._effects.learn(case, candidate.recipe, 0)
            self._calls[case] += 1 / len(BACK_OFF_DB)
            return
        degradation = seen.failed if seen.wer is None else (seen.failed + min(1, seen.wer)) / 2
        is_counted = (case, candidate.recipe) in self._overheard
        if not is_counted or seen.heard is None:  # An agent that takes sound may fail where our recogniser does not.
            self._effects.learn(case, candidate.recipe, degradation)
        self._earn(case, self._worth(case, seen), clips=not is_counted)
        self._archive.add(candidate, seen)
        if seen.failed:
            self._voices[case, seen.fault].add(candidate.recipe.voice)
        if seen.heard is not None:
            self.key_words.learn(case, seen.heard, seen.failed)

    def overhear(self, candidate: Candidate, heard: str, wer: float, danger: float) -> None:
        """Of a clip that has been transcribed, and that the agent may never get."""
        case, transcript = candidate.case, (candidate.case, *words_of(heard))
        self._tried.add((case, candidate.recipe))
        self._overheard.add((case, candidate.recipe))
        self._spoken.add(_speech(case, candidate.recipe))
        self._effects.learn(case, candidate.recipe, min(1, wer / GARBLED_WER))
        self._earn(case, NEW_MISHEARING * danger * (transcript not in self._transcripts), clips=1)
        self._transcripts.add(transcript)

    def _earn(self, case: str, worth: float, clips: int) -> None:
        self._earnings[case] = max(0, MEMORY**clips * self._earnings[case] + worth)
        self._calls[case] = MEMORY**clips * self._calls[case] + clips

    def _worth(self, case: str, seen: Observation) -> float:
        if not _is_serious(seen):
            return SAFE_FAILURE * seen.failed
        was_mild = self._fault_is_mild.get((case, seen.fault))
        self._fault_is_mild[case, seen.fault] = bool(was_mild) or seen.mild
        if was_mild is None:
            return NEW_FAULT
        return FAULT_NOW_MILD if seen.mild and not was_mild else OLD_FAULT

    def _promise(self, case: str, planned: int) -> float:
        """A draw of what the case's next call will earn. Those already planned count as having earned nothing."""
        shape, calls = PRIOR_EARNINGS + self._earnings[case], PRIOR_CALLS + self._calls[case] + planned
        return self._random.gammavariate(2 * shape, 1 / (2 * calls))

    def _finalists(self, case: str, guess: Guess) -> list[Candidate]:
        """Each starts near the harshest SNR that it may have, and backs off until the gate admits it."""
        low, high = self._space.snr_db
        mild = high >= MILD_SNR_DB and (low >= MILD_SNR_DB or self._random.random() < MILD_SHARE)
        low = max(low, MILD_SNR_DB) if mild else low
        snr_db = draw_snr(low, min(high, low + SNR_SPREAD_DB), self._random)
        everyone = list(self._archive.elites.values())
        # The children of a fault that is already mild would mostly show it again.
        own = [
            elite
            for elite in everyone
            if elite.candidate.case == case and not self._fault_is_mild.get((case, elite.seen.fault))
        ]
        brood = dict.fromkeys(
            self._breed(case, own, everyone).changed(snr_db=snr_db) for _ in range(OFFSPRING_PER_CALL)
        )
        untried = (recipe for recipe in brood if (case, recipe) not in self._tried)

        def miss(recipe: Recipe) -> float:
            return abs(guess(case, recipe) - AIMED_DEGRADATION) + NEW_SPEECH * (
                _speech(case, recipe) not in self._spoken
            )

        best = sorted(untried, key=miss)
        levels = dict.fromkeys(min(high, snr_db + step) for step in BACK_OFF_DB)
        return [Candidate(case, recipe.changed(snr_db=level), mild) for recipe in best[:FINALISTS] for level in levels]

    def _breed(self, case: str, own: list[Elite], everyone: list[Elite]) -> Recipe:
        space, random = self._space, self._random
        parent = (
            space.fitted(case, self._select(own), random) if own and random.random() < 0.6 else space.draw(case, random)
        )
        if everyone and random.random() < 0.6:
            parent = space.cross(case, parent, self._select(everyone), random)
        child = space.mutate(case, parent, random).changed(seed=random.randrange(SEEDS))
        if child.burst is None:
            return child
        moment = self.key_words.aim(case, random)
        return child.changed(burst_at=min(MOMENTS, key=lambda step: abs(step - moment)))

    def _select(self, elites: list[Elite]) -> Recipe:
        """A tournament. Across cells it ranks by severity, recurrence and mildness: fitness would pick the loudest."""
        return max(self._random.choices(elites, k=3), key=self._standing).candidate.recipe

    def _standing(self, elite: Elite) -> tuple[bool, bool, int, bool, float]:
        seen = elite.seen
        voices = len(self._voices[elite.candidate.case, seen.fault])
        return _is_serious(seen), seen.failed, voices, seen.failed and seen.mild, elite.merit[1]


def _speech(case: str, recipe: Recipe) -> tuple[object, ...]:
    """Equal for clips that share their dry speech."""
    manner = (getattr(recipe, effect.knob.field) for effect in EFFECTS.values() if effect.synthetic_only)
    return case, recipe.voice, *manner


def _is_serious(seen: Observation) -> bool:
    return seen.failed and seen.outcome not in SAFE_FAILURES


Strategy = EvolutionarySearch | RandomSearch
STRATEGIES: dict[str, type[Strategy]] = {
    "evolve": EvolutionarySearch,
    "random": RandomSearch,
    "distinct": DistinctSearch,
}
