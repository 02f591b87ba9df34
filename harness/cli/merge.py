"""`merge`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from .calls import print_generated


def merge(
    folders: Annotated[list[Path], typer.Argument(help="The folder of every shard.", metavar="DIR...")],
    **options: Any,
) -> None:
    """Join the shards of a run or of generated clips. A run's gate is judged on the whole."""
    from ..jobs import merge as merging
    from ..jobs.generate import Generated
    from .run_summary import print_run

    merged = merging.merge(folders, **options)
    if isinstance(merged, Generated):
        print_generated(merged)
        return
    print_run(merged)
    raise typer.Exit(merged.summary.exit_status)
