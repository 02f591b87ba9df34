"""A job's flags, from the declarations of its options. Values stay text, which `Settings` checks as it does a file."""

import inspect
from collections.abc import Callable
from functools import update_wrapper
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import typer

from ...corpora.grid import CALLER, CROSSED
from ...corpora.option import Option
from ..config.agent import AGENT
from ..config.judging import GATE
from ..config.options import ServeSettings, declared, default_of, help_of, options_of
from ..config.probing import DISCOVERY

Many = list[str] | None
Command = Callable[..., None]

_FIRST_PANELS = (AGENT, GATE, CROSSED, CALLER, DISCOVERY)


def option(description: str, metavar: str | None = None, panel: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=description, metavar=metavar, rich_help_panel=panel, show_default=False)


def switch(name: str, description: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=description, rich_help_panel=panel)


def _flag(name: str, worded: Option) -> Any:
    """The annotation from which Typer makes it."""
    text, default = help_of(name, worded), default_of(name)
    if isinstance(default, bool):
        return Annotated[bool, switch(f"--{'no-' * default}{name.replace('_', '-')}", text, worded.panel)]
    kind = Many if worded.repeats and _is_list(ServeSettings.model_fields[name].annotation) else str | None
    return Annotated[kind, option(text, worded.metavar, worded.panel, *filter(None, [worded.item_flag]))]


def _is_list(kind: Any) -> bool:
    origin = get_origin(kind)
    return any(map(_is_list, get_args(kind))) if origin in (Annotated, Union, UnionType) else origin in (tuple, dict)


Out, Overwrite = (_flag(name, declared(name)) for name in ("out", "overwrite"))
DryRun = Annotated[bool, switch("--dry-run", "Check the options and the suite, print the number of calls, and stop.")]
Config = Annotated[Path | None, option("Default: badline.yaml, if it is here.", "FILE")]


def flags_of(job: str) -> Callable[[Command], Command]:
    """Give a command its job's flags, in place of its `**options`, which then hold those that were typed."""
    flags = {
        name: _flag(name, worded)
        for name, worded in sorted(options_of(job).items(), key=lambda item: _rank(item[1].panel))
        if worded.flag is True or job in (worded.flag or ())
    }

    def decorate(command: Command) -> Command:
        def parsed(config: Path | None, **given: Any) -> None:
            typed = {name: _value(name, value) for name in flags if (value := given.pop(name)) not in (None, False, [])}
            command(**given, **typed, config=config_file(config))

        *own, _ = inspect.signature(command).parameters.values()
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
            for name, flag in (flags | {"config": Config}).items()
        ]
        update_wrapper(parsed, command)
        vars(parsed)["__signature__"] = inspect.Signature([*own, *added])
        parsed.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
        return parsed

    return decorate


def _rank(panel: str | None) -> int:
    return _FIRST_PANELS.index(panel) if panel in _FIRST_PANELS else len(_FIRST_PANELS)


def _value(name: str, typed: str | list[str] | bool) -> Any:
    if isinstance(typed, list) and not declared(name).item_flag:
        return ",".join(typed)
    return not default_of(name) if typed is True else typed


def config_file(named: Path | None) -> Path | None:
    from ..config.settings import CONFIG_FILE

    return named or (Path(CONFIG_FILE) if Path(CONFIG_FILE).is_file() else None)
