"""Flags that are no job's options."""

from pathlib import Path
from typing import Annotated, Any

import typer

Many = list[str] | None


def option(description: str, metavar: str | None = None, panel: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=description, metavar=metavar, rich_help_panel=panel, show_default=False)


def switch(name: str, description: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=description, rich_help_panel=panel)


DryRun = Annotated[bool, switch("--dry-run", "Check all that is named, print the number of calls, and make none.")]
Config = Annotated[Path | None, option("Default: badline.yaml, if it is here.", "FILE")]


def config_file(named: Path | None) -> Path | None:
    from ..config.settings import CONFIG_FILE

    return named or (Path(CONFIG_FILE) if Path(CONFIG_FILE).is_file() else None)
