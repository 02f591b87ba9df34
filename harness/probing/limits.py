"""Finding the values at which an agent's behaviour changes, in few calls."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from itertools import pairwise

from ...corpora.probing.scale import STEPS_AN_HOUR, Scale
from .calls import Call, Calls, Plan
from .contrast import Contrast, bears_on, own_figures
from .mentions import Mention, own_mentions

FIRST_TRIES = {
    "number": (1, 12, 400),
    "amount": (1, 400, 20_000),
    "time": (5, 11, 18, 23),
    "date": (-135, -90, -45, 21, 90, 180),
}
LATER_TRIES = {
    "number": (4, 7, 25, 70, 150, 3000),
    "amount": (15, 100, 250, 1000, 3000, 8000, 200_000),
    "time": (8, 10, 12, 13, 15, 16, 17, 20, 21),
    "date": (-112, -68, -22, -7, 7, 56, 135),
}
"""Hours of the day for a time, and days from the first that was given for a date."""
MOST_LIMITS = 5
"""For one quantity. An agent that says something new for every value has no limits to find."""
# People set limits at round numbers, so those are tried first.
_ROUND = (*range(1, 11), 12, 14, 15, 18, 20, 21, 24, 25, 30, 40, 45, 48, 50, 60, 70, 72, 75, 80, 90, 100, 120, 150)
_ROUND += (180, 200, 250, 300, 365, 400, 500, 600, 750, 800, 1000, 1200, 1500, 2000, 2500, 3000, 4000, 5000, 7500)
_ROUND += (10_000, 15_000, 20_000, 25_000, 50_000, 100_000)


@dataclass(frozen=True)
class Limit:
    """Calls by place, up to the next limit on each side."""

    lower: dict[int, Call]
    upper: dict[int, Call]

    @property
    def cut(self) -> int:
        return max(self.lower)


class LimitSearch:
    """For one quantity of one call. `ask` makes that call with another value for it."""

    def __init__(
        self,
        call: Call,
        name: str,
        value: str,
        scale: Scale,
        question: str,
        ask: Callable[[str], Generator[Plan, Call, Call]],
        contrast: Contrast,
    ) -> None:
        self.first, self.name, self.scale, self.question = call, name, scale, question
        self._ask, self._contrast = ask, contrast
        self._start = int(scale.place(scale.figure_in(value)))
        self._tried = {self._start}
        self._differing: dict[tuple[int, int, int], bool] = {}
        self.calls = {self._start: call} if call.is_telling else {}
        """By place. Only those in which the value was given, and understood."""

    def search(self, known_cuts: Iterable[int]) -> Calls:
        """`known_cuts` were found for the same quantity after other choices, and probably hold here too."""
        guesses, tries = [place for cut in known_cuts for place in (cut, cut + 1)], self._places(FIRST_TRIES)
        yield from self._narrow([*guesses, tries[-1]] if guesses else tries)
        # Where no value gets through, any figure that the agent repeats may be one that would.
        yield from self._narrow(self._mentioned(only_limits=bool(self._gaps()) or self.first.is_served))

    def deepen(self) -> Calls:
        """For a band that lies between two values with one outcome."""
        yield from self._narrow([*self._places(FIRST_TRIES), *self._mentioned(False), *self._places(LATER_TRIES)])

    def limits(self) -> list[Limit]:
        """Those that are pinned down to one step."""
        if len(gaps := self._gaps()) > MOST_LIMITS or not gaps:
            return []
        edges = [min(self.calls), *(high for _, high in gaps), max(self.calls) + 1]
        bands = [
            {place: self.calls[place] for place in sorted(self.calls) if low <= place < high}
            for low, high in pairwise(edges)
        ]
        return [Limit(*sides) for sides, (low, high) in zip(pairwise(bands), gaps, strict=True) if high - low == 1]

    @property
    def steady_figures(self) -> set[str]:
        """Prices tell values apart only if they come in bands. One that grows with the value marks no limit."""
        seen = Counter(figure for call in self.calls.values() for figure in own_figures(call.lines))
        return {figure for figure, times in seen.items() if times > 1}

    def mentions_in(self, place: int) -> list[Mention]:
        """Those that may be of this quantity, and are no echo of what the caller said."""
        return [one for one in own_mentions(self.calls[place]) if one.fits(self.scale, self.question)]

    def _places(self, tries: dict[str, tuple[int, ...]]) -> list[int]:
        kind = self.scale.kind
        return [
            self._start + one if kind == "date" else one * (STEPS_AN_HOUR if kind == "time" else 1)
            for one in tries[kind]
        ]

    def _narrow(self, places: Iterable[int]) -> Calls:
        for place in places:
            yield from self._try(place)
        while len(gaps := self._gaps()) <= MOST_LIMITS:
            if (place := next(filter(None, (self._between(*gap) for gap in gaps)), None)) is None:
                return
            yield from self._try(place)

    def _try(self, place: int) -> Calls:
        if place in self._tried or not self.scale.holds(place):
            return
        self._tried.add(place)
        call = yield from self._ask(self.scale.written(place))
        if bears_on(call, self.name):
            self.calls[place] = call

    def _gaps(self) -> list[tuple[int, int]]:
        steady, gaps = self.steady_figures, []
        for low, high in pairwise(sorted(self.calls)):
            if (key := (low, high, hash(frozenset(steady)))) not in self._differing:
                self._differing[key] = self._contrast.differ(self.calls[low], self.calls[high], steady)
            gaps += [(low, high)] * self._differing[key]
        return gaps

    def _mentioned(self, only_limits: bool) -> list[int]:
        said = Counter(one for place in self.calls for one in {*self.mentions_in(place)})
        places = []
        for one, times in sorted(said.items(), key=lambda pair: pair[0].place(self.scale)):
            if (cut := one.cut(self.scale)) is not None:
                places += [cut, cut + 1]
            elif one.sounds_like_a_limit or (times > 1 and not only_limits):
                places += [one.place(self.scale) + step for step in (0, 1, -1)]
        return places

    def _between(self, low: int, high: int) -> int | None:
        """None once the gap is closed, or the agent has twice not understood a value in it."""
        if sum(low < place < high for place in self._tried) > 1:
            return None
        is_count = self.scale.kind in ("number", "amount")
        at_the_ends = [one.place(self.scale) for place in (high, low) for one in self.mentions_in(place)]
        near = [place + step for step in (0, 1, -1) for place in at_the_ends if place in _ROUND or not is_count]
        rounds = [place for place in _ROUND if low < place < high] * is_count
        beside_round = ([low + 1] * (low in _ROUND) + [high - 1] * (high in _ROUND)) * is_count
        middle = (low + high) // 2
        candidates = (*self._mentioned(True), *near, *rounds[len(rounds) // 2 :], *beside_round, middle, middle + 1)
        return next((place for place in candidates if low < place < high and place not in self._tried), None)
