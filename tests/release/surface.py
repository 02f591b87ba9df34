"""What a user's program can see of the installed badline, as plain data. It names no private module."""

import inspect
import json
import typing
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

RELEASE = Path(__file__).with_name("1e3a5ee")
STORED = Path(__file__).parents[1] / "formats" / "v1"
SCALARS = (bool, int, float, str, type(None))


def released(name):
    return json.loads((RELEASE / f"{name}.json").read_bytes())


def imported(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def arguments(function):
    """Each as "KIND name" or "KIND name=default". A default that is no scalar is "..."."""

    def described(parameter):
        default = repr(parameter.default) if type(parameter.default) in SCALARS else "..."
        return f"{parameter.kind.name} {parameter.name}" + f"={default}" * (parameter.default is not parameter.empty)

    return [described(parameter) for parameter in inspect.signature(function).parameters.values()]


def members(kind):
    """A class's public attributes and methods, by name: the function, or the type that the attribute holds."""
    found = {}
    for base in reversed([base for base in kind.__mro__ if is_ours(base)]):
        found |= {name: getattr(base, name) for name in vars(base) if is_public(name) and hasattr(base, name)}
        found |= inspect.get_annotations(base)
    if issubclass(kind, BaseModel):
        found = {name: member for name, member in found.items() if not name.startswith("model_")}
        found |= {name: field.annotation for name, field in kind.model_fields.items()}
    return {name: member for name, member in found.items() if is_public(name)}


def is_public(name):
    return not name.startswith("_") or name in ("__enter__", "__exit__", "__call__")


def is_ours(kind):
    return inspect.isclass(kind) and kind.__module__.startswith("badline.")


def classes_behind(member):
    """badline's own classes that an attribute holds or a function returns, inside any container."""
    if inspect.isroutine(function := getattr(member, "fget", None) or getattr(member, "func", member)):
        return classes_behind(inspect.signature(function).return_annotation)
    if typing.get_origin(member):
        return [kind for part in typing.get_args(member) for kind in classes_behind(part)]
    return [member] if is_ours(member) else []


def reached(root, steps):
    """All that `root.step.step` can be. So a class that users only receive is free to move, or to be renamed."""
    found = [root]
    for step in steps:
        owners = [members(kind) for member in found for kind in classes_behind(member)]
        found = [own[step] for own in owners if step in own]
    return found


def commands():
    """The flags and positional arguments of every command, by its words."""
    from badline.harness.cli import app
    from typer.main import get_command

    def described(parameter):
        return {
            "takes": "nothing" if getattr(parameter, "is_flag", False) else parameter.nargs,
            "repeats": parameter.multiple,
            "required": parameter.required,
        }

    def below(words, command):
        options = [parameter for parameter in command.params if parameter.param_type_name == "option"]
        flags = {flag: described(option) for option in options for flag in (*option.opts, *option.secondary_opts)}
        yield words, {"arguments": [described(one) for one in command.params if one not in options], "flags": flags}
        for name, inner in getattr(command, "commands", {}).items():
            yield from below(f"{words} {name}", inner)

    return dict(below("badline", get_command(app)))
