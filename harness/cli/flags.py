"""Flags that several commands share. Values stay text here, and `Settings` checks them as it does badline.yaml."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from ...audio.effects import EFFECTS, Knob
from ...corpora.scenes import SCENES

Many = list[str] | None
Command = TypeVar("Command", bound=Callable[..., None])

AGENT, GATE, LARGE = "The agent and its recogniser", "The gate", "Large jobs"
CONDITIONS = "Conditions: comma lists, which are crossed. none or off leaves an effect out"
CALLER, PLACE, LINE = "Conditions: the caller", "Conditions: the place", "Conditions: the line"
# An effect that is not named here shares the panel of the one above it in the table.
_PANEL_FROM = {"noise": PLACE, "rewording": CALLER, "room": PLACE, "line": LINE}
_DEFAULTS = {"snr": "20,10,5", "noise": "drawn for each case", "line": "pstn"}


def option(description: str, metavar: str | None = None, panel: str | None = None) -> Any:
    return typer.Option(help=description, metavar=metavar, rich_help_panel=panel, show_default=False)


def switch(name: str, description: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=description, rich_help_panel=panel)


Agent = Annotated[
    str | None,
    option(
        "bot.py:reply, http://..., chat+http://..., audio:bot.py:reply, demo-bank, demo-menu. By phone: "
        "twilio+ws://..., twilio+http://..., sip:..., audiosocket://..., realtime+wss://...",
        "A",
        AGENT,
    ),
]
Asr = Annotated[
    str | None,
    option("whisper:base (default), whisper:base@30, openai-whisper:base, a folder or a URL.", "NAME", AGENT),
]
Device = Annotated[
    str | None, option("For Whisper: cpu (default), cuda, or auto for a GPU if there is one.", "NAME", AGENT)
]
Language = Annotated[str | None, option("The recogniser's language. Default: en.", "CODE", AGENT)]
Timeout = Annotated[str | None, option("For each turn. Default: 30.", "SECONDS", AGENT)]
Concurrency = Annotated[int | None, option("The most calls in progress at once. Default: --workers.", "N", AGENT)]
CallsPerMinute = Annotated[str | None, option("The most calls started in a minute. Default: no limit.", "N", AGENT)]
MaxWer = Annotated[str | None, option("For cases with no expectation. Default: 0.25.", "RATE", GATE)]
Scene = Annotated[Many, option(f"{', '.join(SCENES)}. Any other condition wins over a scene's.", "NAME", CONDITIONS)]
Voice = Annotated[Many, option("piper:en_US-john-medium, pyttsx3. Default: drawn for each case.", "NAME", CALLER)]
Engine = Annotated[str | None, option("For tempo and pitch: wsola or librosa. Default: wsola.", "NAME")]
Seed = Annotated[int | None, option("The same seed gives the same bytes. Default: 0.", "N")]
Workers = Annotated[int | None, option("Clips made or recognised at once. Default: one a core, up to 8.", "N")]
Out = Annotated[Path | None, option("The folder to write. Default: a new one.", "DIR")]
Overwrite = Annotated[bool, switch("--overwrite", "Replace what badline wrote in --out before.")]
Resume = Annotated[bool, switch("--resume", "Carry on with the job in --out, if there is one.", LARGE)]
Shard = Annotated[str | None, option("Do one part of the job, such as 2/4, for `badline merge`.", "I/N", LARGE)]
Cluster = Annotated[str | None, option("Do the work on a Dask cluster, such as tcp://host:8786.", "ADDRESS", LARGE)]
DryRun = Annotated[bool, switch("--dry-run", "Check the options and the suite, print the number of calls, and stop.")]
Config = Annotated[Path | None, option("Default: badline.yaml, if it is here.", "FILE")]


def with_conditions(command: Command) -> Command:
    """Give a command a flag for each knob in the table of effects, in place of its `**conditions`.

    A parameter that the command declares itself stays as it is.
    """
    signature = inspect.signature(command)
    own = [parameter for parameter in signature.parameters.values() if parameter.kind is not parameter.VAR_KEYWORD]
    added = {name: flag for name, flag in _knob_flags() if name not in signature.parameters}
    parameters = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
        for name, flag in added.items()
    ]
    command.__signature__ = signature.replace(parameters=[*own, *parameters])  # pyright: ignore[reportFunctionMemberAccess]
    command.__annotations__ |= added
    return command


def _knob_flags() -> Iterator[tuple[str, Any]]:
    panel = CALLER
    for effect in EFFECTS.values():
        panel = _PANEL_FROM.get(effect.name, panel)
        for knob in effect.knobs:
            yield knob.option, _knob_flag(knob, panel)


def _knob_flag(knob: Knob, panel: str) -> Any:
    default = f" Default: {_DEFAULTS[knob.option]}." if knob.option in _DEFAULTS else ""
    return Annotated[Many, option(knob.help + default, "NAME" if isinstance(knob.steps[0], str) else "N", panel)]


def config_file(named: str | Path | None) -> Path | None:
    from ..config.settings import CONFIG_FILE

    return Path(named or CONFIG_FILE) if named or Path(CONFIG_FILE).is_file() else None


def given_options(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that were typed, as the library's keyword arguments. A repeated flag adds to its list."""
    typed = {name: value for name, value in flags.items() if value is not None and value is not False and value != ()}
    options = {name: ",".join(value) if isinstance(value, list | tuple) else value for name, value in typed.items()}
    options.pop("dry_run", None)
    return options | {"config": config_file(flags.get("config"))}
