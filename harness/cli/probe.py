"""`probe`."""

from typing import Any

import typer

from .terminal import progress_bar


def probe(**options: Any) -> None:
    """Learn an agent's policy boundaries by talking to it, and test both sides of each."""
    from ..jobs import probe as job
    from .probe_summary import print_probe

    with progress_bar("Probing") as progress:
        finished = job.probe(progress=progress, **options)
    print_probe(finished)
    if finished.summary.verdict == "error":
        raise typer.Exit(finished.summary.exit_status)
