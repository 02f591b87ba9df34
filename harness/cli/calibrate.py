"""`calibrate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from . import flags
from .terminal import counted, print_warnings, progress_bar, say


def calibrate(
    suite: Annotated[Path | None, typer.Argument(help="A suite whose cases have both audio and text.")] = None,
    dry_run: flags.DryRun = False,
    **options: Any,
) -> None:
    """Compare your callers' recordings with synthetic twins, and write a population as hard to understand."""
    from ..calls.opening import check_agent_and_recogniser
    from ..jobs import calibrate as calibration
    from ..records.safe_text import one_line
    from ..report.calibration_wording import NO_WORDS, conclusions, next_step, tables

    if dry_run:
        plan = calibration.plan_calibration(options | {"suite": suite}, is_dry=True)
        check_agent_and_recogniser(plan.settings)
        print_warnings(plan.warnings)
        say(f"At most {counted(plan.most_calls, 'call')} from {counted(len(plan.cases), 'recording')}.")
        return
    with progress_bar("Calling") as progress:
        found = calibration.calibrate(suite, progress=progress, **options)
    for title, rows in tables(found).items():
        say()
        say((title, "bold"))
        widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
        for place, row in enumerate(rows):
            cells = "".join(one_line(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
            say((f"  {cells.rstrip()}", "" if place else "dim"))
        if not rows:
            say(f"  {NO_WORDS}")
    say()
    print_warnings(found.warnings)
    say("\n".join(conclusions(found)))
    say()
    say(("Population  ", "dim"), str(found.population_file))
    say(("Use it      ", "dim"), next_step(found))
