"""The file of statements, which a user may correct."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ...audio.support.errors import BadlineError
from ..readers.model_file import read_model
from ..specs.parts import Part
from ..yaml_writer import to_yaml
from .scale import Scale
from .statement import STATEMENTS_FORMAT, Statement

_HEADING = """\
# What the agent claimed or did, which may not be what it should do. Correct a limit (`above` or `below`), a price
# (in `fixed` and in the reply) or one of the `endings`, or add `struck: true` to leave a statement out.
# Then run `badline probe` again with --statements and this file.
"""
_LIMIT_IN_WORDS = re.compile(r"is (?:over|under|after|before) [^\"(]*\d[^\"(]*?(?= \(with |$)")


class _StatementFile(Part):
    version: Annotated[int, Field(ge=1)]
    statements: tuple[Statement, ...] = Field(max_length=5000)


def statements_yaml(statements: Sequence[Statement]) -> str:
    written = [statement.model_dump(exclude_defaults=True) for statement in statements]
    return _HEADING + to_yaml({"version": STATEMENTS_FORMAT, "statements": written})


def read_statements(path: Path) -> list[Statement]:
    statements = read_model(_StatementFile, path, STATEMENTS_FORMAT).statements
    for name, uses in Counter(statement.id for statement in statements).items():
        if uses > 1:
            raise BadlineError(f'{path}: {uses} statements have the id "{name}". Give each its own.')
    for statement in statements:
        for side in statement.sides if statement.kind == "limit" else ():
            said = statement.example(side)[statement.line_of(side)]
            if not (said.value and Scale.of(said) and said.value.lower() in said.say.lower()):
                raise BadlineError(
                    f'{path}: in "{statement.id}", the line "{said.say}" of `{side}` has no `value` to vary. '
                    "Set `value` to the figure as that line writes it."
                )
    return list(map(_reworded, statements))


def _reworded(statement: Statement) -> Statement:
    """With a corrected limit in its condition too, or the report would name one limit and test another."""
    edge = statement.below if statement.above is None else statement.above
    if edge is None or not (scale := Scale.of(statement.holds[statement.turn - 1])):
        return statement
    words = scale.beyond(edge, is_upward=statement.above is not None)
    return statement.model_copy(update={"condition": _LIMIT_IN_WORDS.sub(lambda _: f"is {words}", statement.condition)})
