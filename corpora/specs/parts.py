"""What a spec and an agent's definition file have in common."""

import operator
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

from ...audio.support.errors import suggest
from ..values.comparison import same_value

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Value = str | int | float

PLACEHOLDER = re.compile(r"\{(\w+)\}")
ORDERINGS = {"above": operator.gt, "at_least": operator.ge, "below": operator.lt, "at_most": operator.le}
NUMBER = re.compile(r"\$?\d{1,12}(?:\.\d+)?")


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Comparison(Part):
    """It holds when every comparison that is given does."""

    slot: str
    above: float | None = None
    at_least: float | None = None
    below: float | None = None
    at_most: float | None = None
    equals: str | None = None

    @property
    def limits(self) -> dict[str, float]:
        return {name: limit for name in ORDERINGS if (limit := getattr(self, name)) is not None}

    def holds(self, value: Value) -> bool:
        within = all(ORDERINGS[name](float(value), limit) for name, limit in self.limits.items())
        return within and (self.equals is None or same_value(self.equals, value, self.slot))

    def __str__(self) -> str:
        parts = [f"{name.replace('_', ' ')} {plain_number(limit)}" for name, limit in self.limits.items()]
        return f"{self.slot} is {' and '.join(parts + ([] if self.equals is None else [self.equals]))}"


class Fixture(Part):
    when: dict[str, str] = {}
    """The arguments that it answers. With none, it answers every call."""
    returns: dict[str, str] = {}


def fixture_result(fixtures: Iterable[Fixture], arguments: Mapping[str, Value]) -> dict[str, str] | None:
    for fixture in fixtures:
        if all(same_value(wanted, arguments.get(name), name) for name, wanted in fixture.when.items()):
            return fixture.returns
    return None


def plain_number(number: float) -> int | float:
    return int(number) if float(number).is_integer() else round(number, 6)


def as_money(amount: Value) -> str:
    return f"${float(amount):,.2f}".removesuffix(".00")


def unknown_names(kind: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f'no {kind} called "{name}". {suggest(name, known) if known else "None is available here."}'
