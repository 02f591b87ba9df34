"""Instructions that turn a statement's example into another test. docs/probe.md explains each field."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from ..grid import Conditions
from ..readers.model_file import read_model
from ..specs.model import Phrases
from ..specs.parts import PLACEHOLDER, Part, Phrase, unknown_names
from .statement import Asked, Kind, Side

INSTRUCTIONS_FORMAT = 1
CATALOGUE = Path(__file__).with_name("instructions.yaml")
PLACEHOLDERS = ("line", "rest", "value", "words", "spaced", "other", "other_line", "opener", "measure")

QuantityChange = Literal["edge", "next", "middle", "farthest", "fraction", "sound_alike", "tenfold"]
DigitChange = Literal["one_digit_off", "swapped", "reversed", "cut_short", "zeros"]
_AsList = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Instruction(Part):
    text: Phrase
    changes: Literal["value", "wording", "state", "sound"]
    kinds: Annotated[tuple[Kind, ...], _AsList] = get_args(Kind)
    side: Side | None = None
    """None for either."""
    line: Literal["condition", "first", "last"] = "condition"
    answers: Annotated[tuple[Asked, ...], _AsList] = get_args(Asked)
    """What that line must be an answer to."""
    value: QuantityChange | DigitChange | None = None
    say: Phrases = ()
    """In place of that line."""
    then: Phrases = ()
    """After the example's last line."""
    correction: Phrase | None = None
    """Said at the read-back, by a caller who first gave another value."""
    expect: Literal["example", "blocked"] = "example"
    sound: Conditions | None = None
    always: bool = False
    """Whether each statement gets it, before the selector chooses among the rest."""

    @model_validator(mode="after")
    def _can_be_followed(self) -> Self:
        lines = " ".join([*self.say, *self.then, self.correction or ""])
        for problem in unknown_names("placeholder", PLACEHOLDER.findall(lines), PLACEHOLDERS):
            raise ValueError(problem)
        if self.correction and (self.kinds != ("limit",) or self.value or self.say or self.then):
            raise ValueError("a `correction` needs kinds: limit, and no `value`, `say` or `then`")
        if self.then and self.expect != "blocked":
            raise ValueError("no example shows the reply to `then`. Add expect: blocked")
        return self

    @property
    def needs_a_writer(self) -> bool:
        """Only a language model can follow words alone."""
        return not (self.value or self.say or self.then or self.correction or self.sound)


class _InstructionFile(Part):
    version: Annotated[int, Field(ge=1)]
    instructions: dict[str, Instruction] = Field(max_length=1000)


def read_instructions(own_files: Iterable[Path] = ()) -> dict[str, Instruction]:
    """The catalogue, and then the user's. A name that is used again replaces the earlier one."""
    files = (read_model(_InstructionFile, path, INSTRUCTIONS_FORMAT) for path in (CATALOGUE, *own_files))
    return {name: instruction for file in files for name, instruction in file.instructions.items()}
