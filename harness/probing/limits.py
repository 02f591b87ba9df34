"""Finding the values at which an agent's behaviour changes, in few calls."""

import re
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ...corpora.values.tokens import tokens_of
from ...fitness.text.reply_reading import REMEMBERED_REPLIES
from ..calls.callers.probe import Call, Plan
from .contrast import Contrast, own_figures

FIRST_TRIES = {"number": (1, 40, 400), "amount": (1, 400, 5000)}
MOST_LIMITS = 4
"""For one question. An agent that says something new for every value has no limits to find."""
# People set limits at round numbers, so those are tried first.
_ROUND = (*range(1, 11), 12, 14, 15, 18, 20, 21, 24, 25, 30, 40, 45, 48, 50, 60, 70, 72, 75, 80, 90, 100, 120, 150)
_ROUND += (180, 200, 250, 300, 365, 400, 500, 600, 750, 1000, 1500, 2000, 2500, 3000)
_CUE_CHARACTERS = 60
_IS_LAST_BELOW = (
    r"(up to|at most|maximum( of| is)?|max|(more|older|heavier|longer|greater|higher) than"
    r"|over|above|exceeds?|beyond) $",
    r"^( \w+)? or (less|fewer|under|below|younger)\b",
)
_IS_FIRST_ABOVE = (
    r"(at least|minimum( of| is)?|under|(less|fewer|younger|lower) than|below) $",
    r"^( \w+)? (or|and) (more|over|above|older|up)\b",
)


@dataclass(frozen=True)
class Mention:
    number: int
    cut: int | None
    """The greatest value on the lower side, if the words around the number say which side it is on."""


@dataclass(frozen=True)
class Limit:
    """Calls by value, up to the next limit on each side."""

    lower: dict[int, Call]
    upper: dict[int, Call]
    parting: int

    @property
    def cut(self) -> int:
        return max(self.lower)


class LimitSearch:
    def __init__(self, call: Call, at: int, plan_for: Callable[[str], Plan], contrast: Contrast) -> None:
        self._at, self._plan_for, self._contrast = at, plan_for, contrast
        self._is_money = call[at].question.asks_for == "amount"
        self.calls = {int(float(tokens_of(call[at].value or "")[0].text)): call}

    def search(self, known_cuts: Iterable[int]) -> Generator[Plan, Call, None]:
        """`known_cuts` were found for the same question after other choices, and probably hold here too."""
        guesses = [value for cut in known_cuts for value in (cut, cut + 1)]
        tries = FIRST_TRIES["amount" if self._is_money else "number"]
        for value in (*guesses, tries[-1]) if guesses else tries:
            yield from self._try(value)
        while len(gaps := self._gaps()) <= MOST_LIMITS and (wide := [gap for gap in gaps if gap[1] - gap[0] > 1]):
            yield from self._try(self._between(*wide[0]))

    def limits(self) -> list[Limit]:
        """Those that are pinned down to one unit."""
        gaps = self._gaps()
        edges = [0, *(high for _, high in gaps), max(self.calls) + 1]
        bands = [
            {value: self.calls[value] for value in sorted(self.calls) if low <= value < high}
            for low, high in pairwise(edges)
        ]
        return [
            Limit(lower, upper, parting)
            for (lower, upper), (low, high) in zip(pairwise(bands), gaps, strict=True)
            if high - low == 1 and (parting := self._parting(low, high)) is not None
        ]

    def _try(self, value: int) -> Generator[Plan, Call, None]:
        if value not in self.calls:
            self.calls[value] = yield self._plan_for(f"${value:,}" if self._is_money else str(value))

    def _gaps(self) -> list[tuple[int, int]]:
        reached = sorted(value for value, call in self.calls.items() if len(call) > self._at)
        return [(low, high) for low, high in pairwise(reached) if self._parting(low, high) is not None]

    def _parting(self, low: int, high: int) -> int | None:
        return self._contrast.parting(self.calls[low], self.calls[high], self._at, self._has_price_bands)

    @property
    def _has_price_bands(self) -> bool:
        """Prices tell values apart only if they come in bands. One that grows with the value marks no limit."""
        prices: dict[str, list[str]] = {}
        for call in self.calls.values():
            for at in range(self._at, len(call)):
                if figures := own_figures(call, at):
                    prices.setdefault(re.sub(r"[\d,.]+|s\b", "", call[at].reply), []).append(" ".join(figures))
        return self._contrast.is_repeatable and all(
            len(set(seen)) < len(seen) or len(seen) == 1 for seen in prices.values()
        )

    def _between(self, low: int, high: int) -> int:
        replies = [step.reply for call in self.calls.values() for step in call[max(0, self._at - 1) :]]
        said = [
            one for reply in replies for one in mentions(reply) if one.cut is not None or one.number not in self.calls
        ]
        claimed = [value for one in said if one.cut is not None for value in (one.cut, one.cut + 1)]
        at_parting = [self.calls[value][self._parting(low, high) or self._at].reply for value in (high, low)]
        near = [
            one.number + side
            for side in (0, 1, -1)
            for reply in at_parting
            for one in mentions(reply)
            if self._is_own(one, reply)
        ]
        rounds = [value for value in _ROUND if low < value < high]
        beside_round = [low + 1] * (low in _ROUND) + [high - 1] * (high in _ROUND)
        candidates, middle = (*claimed, *near, *rounds[len(rounds) // 2 :], *beside_round), (low + high) // 2
        return next((value for value in candidates if low < value < high and value not in self.calls), middle)

    def _is_own(self, mention: Mention, reply: str) -> bool:
        """Whether the agent brought the number up, and did not echo it or work it out."""
        repeats = sum(any(step.reply == reply for step in call) for call in self.calls.values())
        return repeats > 1 or (mention.number in _ROUND and mention.number not in self.calls)


@lru_cache(REMEMBERED_REPLIES)
def mentions(reply: str) -> tuple[Mention, ...]:
    found = []
    for token in tokens_of(reply):
        if token.is_number and token.text.isdecimal():
            number = int(token.text)
            around = (reply[: token.start][-_CUE_CHARACTERS:].lower(), reply[token.end :][:_CUE_CHARACTERS].lower())
            cues = (any(map(re.search, patterns, around)) for patterns in (_IS_LAST_BELOW, _IS_FIRST_ABOVE))
            found.append(Mention(number, number if next(cues) else number - 1 if next(cues) else None))
    return tuple(found)
