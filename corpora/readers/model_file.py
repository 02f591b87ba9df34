"""Reading a YAML file that people edit into a model, with every mistake reported by its line."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...audio.support.errors import BadlineError, suggest
from .entry import quoted
from .slips import NO_COMMAS, comma_doubt
from .yaml_file import load_lined_yaml

Model = TypeVar("Model", bound=BaseModel)
Where = tuple[str | int, ...]
Problem = tuple[Where, str]

_SECTIONS_OF_BARE_NAMES = ("decisions", "kinds", "tools", "values")


def read_model(
    model: type[Model], path: Path, newest: int, further_problems: Callable[[Model], Iterable[Problem]] = lambda _: ()
) -> Model:
    document = load_lined_yaml(path)
    if not isinstance(document, dict):
        needed = ", ".join(name for name, field in model.model_fields.items() if field.is_required())
        raise BadlineError(f"{path}: this must be a mapping, with {needed}.")
    version = str(document.get("version"))
    if version.isdecimal() and int(version[:9]) > newest:
        raise BadlineError(
            f"{path}, line {_line(document, ('version',))}: this is format version {version}, and this badline reads "
            f"up to {newest}. Upgrade. If you meant the version of what the file says, leave this at {newest}."
        )
    if doubts := list(_doubtful_commas(document)):
        raise _listed(path, document, doubts)
    try:
        content = model.model_validate(_without_blanks(document))
    except ValidationError as error:
        raise _listed(path, document, explained(model, error)) from None
    if problems := list(further_problems(content)):
        raise _listed(path, document, problems)
    return content


def explained(model: type[BaseModel], error: ValidationError) -> Iterator[Problem]:
    for found in error.errors():
        where = tuple(part for part in found["loc"] if part != "[key]" and not str(part).startswith("literal["))
        remedy = found["msg"].removeprefix("Value error, ").replace("Input should be", "It must be").rstrip(".")
        if found["type"] == "extra_forbidden":
            yield where, f"there is no such field. {suggest(str(where[-1]), _field_names(model, where[:-1]))}"
        elif found["type"] == "missing":
            yield where, "this is missing. Add it."
        elif found["type"] == "too_short":
            yield where, f"there are too few. Give at least {found.get('ctx', {}).get('min_length')}."
        elif remedy_for_comma := number_remedy(found):
            yield where, f"{quoted(found['input'])} cannot be used. {remedy_for_comma}"
        elif found["type"] == "string_type":
            yield where, f"{quoted(found['input'])} must be text. Quote text that starts with {{ or holds ': '."
        elif isinstance(found["input"], dict) and found["type"] == "value_error":
            yield where, f"{remedy}{'' if remedy.endswith('?') else '.'}"
        else:
            yield where, f"{quoted(found['input'])} cannot be used. {remedy[0].upper()}{remedy[1:]}."


def number_remedy(found: Any) -> str | None:
    """For pydantic's error about a number that has a comma in it."""
    has_comma = found["type"] in ("float_parsing", "int_parsing") and re.search(r"\d,\d", str(found["input"]))
    return NO_COMMAS if has_comma else None


def _doubtful_commas(value: Any, where: Where = ()) -> Iterator[Problem]:
    """Conditions, under `sound` or a population's `kinds`, are the only values that get split at commas."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _doubtful_commas(item, (*where, key))
    elif ("sound" in (*where[:1], *where[2:3]) or "kinds" in where[:2]) and (doubt := comma_doubt(value)):
        yield where, doubt


def _field_names(model: type[BaseModel], where: Where) -> list[str]:
    root = schema = model.model_json_schema()
    for key in where:
        schema = schema.get("properties", {}).get(key) or schema.get("items") or schema["additionalProperties"]
        schema = schema.get("anyOf", [schema])[0]
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    return list(schema["properties"])


def _without_blanks(value: Any, key: str = "") -> Any:
    """A key with nothing after it is left out, except where the key is itself the content, as `act:` is."""
    if isinstance(value, list):
        return [_without_blanks(item) for item in value]
    if not isinstance(value, dict):
        return value
    if key in _SECTIONS_OF_BARE_NAMES:
        value = {name: (() if key == "values" else {}) if item is None else item for name, item in value.items()}
    return {name: _without_blanks(item, name) for name, item in value.items() if item is not None}


def _listed(path: Path, document: Any, problems: Iterable[Problem]) -> BadlineError:
    placed = sorted((_line(document, where), ".".join(map(str, where)), text) for where, text in problems)
    return BadlineError("\n".join(f"{path}, line {line}: {where}: {text}" for line, where, text in placed))


def _line(value: Any, where: Where) -> int:
    """That of the innermost part that exists."""
    line = 1
    for key in where:
        if key not in getattr(value, "lines", ()):
            break
        line, value = value.lines[key], value[key]
    return line
