"""Dividing a spec's wordings between the visible and the hidden tests, so that none is on both sides."""

import re
from collections.abc import Sequence
from typing import Literal

from ...audio.support.cache import draw
from ...audio.support.errors import BadlineError
from .model import Spec
from .parts import PLACEHOLDER

Side = Literal["visible", "hidden"]
SIDES: tuple[Side, ...] = ("visible", "hidden")
VISIBLE_SHARE = 0.6


class Split:
    """A wording's side follows from the seed and its list, so two versions of a spec hide the same ones."""

    def __init__(self, spec: Spec, seed: int) -> None:
        words = [word for slot in spec.slots.values() for pair in slot.values.items() for word in (pair[0], *pair[1])]
        choices = sorted(map(re.escape, words), key=len, reverse=True)
        self._value = re.compile("|".join([PLACEHOLDER.pattern, r"\d+", *(rf"\b{c}\b" for c in choices)]), re.I)
        self._seed = seed
        self._sides: dict[str, Side] = {}
        self.agrees = self._divide("caller.agrees", spec.caller.agrees)
        self.declines = self._divide("caller.declines", spec.caller.declines)
        self.negates = self._divide("caller.negates", spec.caller.negates)
        self.answers = {name: self._divide(f"slots.{name}.answers", slot.answers) for name, slot in spec.slots.items()}
        self.phrasings = {
            name: self._divide(f"requests.{name}.phrasings", request.phrasings)
            for name, request in spec.requests.items()
        }

    def wording(self, text: str) -> str:
        """What is left without case, punctuation and values."""
        return re.sub(r"#( #)+", "#", " ".join(re.findall(r"[\w']+|#", self._value.sub(" # ", text).lower())))

    def claim(self, text: str, side: Side) -> bool:
        """Whether this side may use a wording that was derived from one of its own."""
        return self._sides.setdefault(self.wording(text), side) == side

    def _divide(self, place: str, texts: Sequence[str]) -> dict[Side, list[str]]:
        shuffled = sorted(texts, key=lambda text: draw(self._seed, self.wording(text)))
        wordings = list(dict.fromkeys(map(self.wording, shuffled)))
        wanted = max(1, min(len(wordings) - 1, round(VISIBLE_SHARE * len(wordings))))
        for wording in wordings:
            visible = sum(self._sides.get(other) == "visible" for other in wordings)
            self._sides.setdefault(wording, "visible" if visible < wanted else "hidden")
        divided: dict[Side, list[str]] = {
            side: [text for text in shuffled if self._sides[self.wording(text)] == side] for side in SIDES
        }
        if not all(divided.values()):
            raise BadlineError(
                f"{place}: these cannot be split into visible and hidden, since they repeat each other or another "
                "list. Add one in other words."
            )
        return divided
