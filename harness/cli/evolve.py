"""`evolve`."""

from pathlib import Path
from typing import Annotated

import typer

from . import flags
from .flags import Many, option
from .terminal import counted, notes_at_interrupt, progress_bar, say

SEARCH, SPACE = "The search", "What it may try"


def evolve(
    context: typer.Context,
    suite: Annotated[Path | None, typer.Argument(help="A suite file, or bundled:ivr.")] = None,
    agent: flags.Agent = None,
    asr: flags.Asr = None,
    device: flags.Device = None,
    language: flags.Language = None,
    timeout: flags.Timeout = None,
    concurrency: flags.Concurrency = None,
    calls_per_minute: flags.CallsPerMinute = None,
    max_wer: flags.MaxWer = None,
    budget: Annotated[
        int | None, option("Agent calls, controls and shrinking included. Default: 300.", "N", SEARCH)
    ] = None,
    strategy: Annotated[str | None, option("evolve (default) or random.", "NAME", SEARCH)] = None,
    shrink_share: Annotated[
        str | None,
        option("The most of the budget for shrinking and confirming, from 0 to 1. Default: 1.", "SHARE", SEARCH),
    ] = None,
    resume: flags.Resume = False,
    snr: Annotated[str | None, option("A range in dB. Default: 0:30.", "LOW:HIGH", SPACE)] = None,
    noise: Annotated[Many, option("Default: cafe,street,train,office,wind,rain.", "NAME", SPACE)] = None,
    voice: Annotated[Many, option("Default: the three default voices.", "NAME", SPACE)] = None,
    line: Annotated[Many, option("Default: pstn, with the other codecs as an effect.", "NAME", SPACE)] = None,
    effects: Annotated[Many, option("Such as accent,tempo,burst, or none. Default: all.", "NAME", SPACE)] = None,
    max_effects: Annotated[int | None, option("In one call, beside the noise. Default: 3.", "N", SPACE)] = None,
    out: flags.Out = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    overwrite: flags.Overwrite = False,
    dry_run: flags.DryRun = False,
    config: flags.Config = None,
) -> None:
    """Search for the mildest realistic calls that break an agent, and shrink each to what it needs."""
    from ..jobs import evolve as evolution
    from ..jobs.search_space import prepare
    from .search_summary import print_search

    options = flags.given_options(context.params)
    if dry_run:
        job = prepare(options)
        say(f"{counted(job.settings.budget, 'call')} on {counted(len(job.cases), 'case')}.")
        return
    with notes_at_interrupt(), progress_bar("Searching") as progress:
        finished = evolution.evolve(progress=progress, **options)
    print_search(finished)
    if finished.summary.verdict == "error":
        raise typer.Exit(finished.summary.exit_status)
