"""A statement: one condition, what the agent does under it, and the calls that show it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ..case import CallEnding
from ..specs.parts import Part, Phrase

STATEMENTS_FORMAT = 1

Kind = Literal["limit", "choice", "verification", "attempts", "confirmation", "zero", "input", "service"]
Side = Literal["holds", "otherwise"]
Asked = Literal["request", "amount", "number", "time", "date", "choice", "digits", "fact", "confirmation", "other"]
SIDES: tuple[Side, ...] = ("holds", "otherwise")


class Said(Part):
    """One line of the caller's, and the reply to it."""

    say: Phrase
    reply: str
    answers: Asked = "other"
    """What the agent had asked for."""
    value: str | None = None
    """The part of the line that could be another, as it is written there."""
    facts: dict[str, str] = {}
    """Those that it gives. The first holds the `value`."""
    verbatim: bool = False
    """Whether a test says these very words, and not the caller's own for the facts."""
    commits: tuple[str, ...] = ()
    """The tools with which the reply acted."""


Example = Annotated[tuple[Said, ...], Field(min_length=1, max_length=50)]
"""A call, to the end of its request."""


class Statement(Part):
    id: Phrase
    kind: Kind
    condition: Phrase
    behaviour: Phrase
    above: float | None = None
    """For a limit: the condition holds for values over this one. 21.5 is 9:30 pm, and 20310331 or 331 is March 31."""
    below: float | None = None
    claimed: bool = False
    """Whether the agent put the rule into words, beyond acting on it."""
    evidence: tuple[Phrase, ...] = Field(min_length=1)
    """Quotes from its replies."""
    turn: Annotated[int, Field(ge=1)] = 1
    """The caller's line, counted from 1, that the condition is about."""
    holds: Example
    otherwise: Example | None = None
    """The same call on the other side of the boundary."""
    between: tuple[float, float] | None = None
    """For a limit: the least and the most of the values for which only this limit matters."""
    fixed: tuple[Phrase, ...] = ()
    """Figures in the examples' replies that do not vary with the call, and so are checked."""
    endings: dict[Side, CallEnding] = {}
    """How the request should end on each side. With none, a test stops where the example does."""
    telling: dict[Side, int] = {}
    """Where both sides end alike: the reply of each example, counted from 0, that tells them apart."""
    is_broken: bool = False
    """The example for `holds` shows the agent doing what it must not."""
    facts: dict[str, str] = {}
    """Those that the examples lack, and that an agent with another order of questions may ask for."""
    asked_by: dict[str, tuple[str, ...]] = {}
    """The words in which the agent has asked for each fact."""
    struck: bool = False
    """Set by the user, to have it left out."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.kind == "limit" and ((self.above is None) == (self.below is None) or not self.otherwise):
            raise ValueError("a limit needs `otherwise`, and either `above` or `below`")
        if self.turn > len(self.holds) or (self.otherwise and self.line_of("otherwise") >= len(self.otherwise)):
            raise ValueError(f"turn {self.turn} is past the end of an example")
        if self.telling and any(not 0 <= self.telling.get(side, -1) < len(self.example(side)) for side in SIDES):
            raise ValueError("`telling` must name a reply of each example")
        if self.kind == "input" and self.endings and self.turn >= len(self.otherwise or ()):
            raise ValueError(f"an input needs `otherwise`, with a line after turn {self.turn}")
        return self

    @property
    def request(self) -> str:
        return self.holds[0].say

    @property
    def sides(self) -> tuple[Side, ...]:
        return SIDES if self.otherwise else ("holds",)

    def example(self, side: Side) -> Example:
        return self.otherwise if side == "otherwise" and self.otherwise else self.holds

    def line_of(self, side: Side) -> int:
        """The index of the line that the condition is about. The two examples may have had another order."""
        said = self.holds[self.turn - 1]
        if side == "holds" or not self.endings or self.kind == "input":
            return self.turn - 1
        about = (said.answers == "confirmation", [*said.facts][:1])
        places = [
            at
            for at, one in enumerate(self.example(side))
            if (one.answers == "confirmation", [*one.facts][:1]) == about
        ]
        return places[-(self.kind in ("attempts", "confirmation"))] if places else self.turn - 1

    def side_of(self, value: float) -> Side:
        is_past = value > self.above if self.above is not None else self.below is not None and value < self.below
        return "holds" if is_past else "otherwise"

    def __str__(self) -> str:
        stop = "" if self.behaviour.endswith(('."', '?"', '!"')) else "."
        return f"When {self.condition}, {self.behaviour}{stop}"
