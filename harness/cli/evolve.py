"""`evolve`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from . import flags
from .terminal import counted, progress_bar, say


def evolve(
    suite: Annotated[Path | None, typer.Argument(help="A suite file, or bundled:ivr.")] = None,
    dry_run: flags.DryRun = False,
    **options: Any,
) -> None:
    """Search for the words and values that an agent fails on, measure how often, and say what to do."""
    from ..calls.opening import check_agent_and_recogniser
    from ..jobs import evolve as evolution
    from ..jobs.search_space import prepare
    from .search_summary import print_search

    if dry_run:
        job = prepare(options | {"suite": suite})
        check_agent_and_recogniser(job.settings)
        say(f"{counted(job.settings.budget, 'call')} on {counted(len(job.cases), 'case')}.")
        say(f"They are chosen from at most {counted(job.settings.most_clips, 'clip')}.")
        return
    with progress_bar("Searching") as progress:
        finished = evolution.evolve(suite, progress=progress, **options)
    print_search(finished)
    if finished.summary.verdict == "error":
        raise typer.Exit(finished.summary.exit_status)
