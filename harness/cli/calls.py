"""`generate` and `run`. Their flags reach the library through the context, under the same names."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import flags
from .flags import AGENT, GATE, Many, option, switch
from .terminal import counted, notes_at_interrupt, print_warnings, progress_bar, say

if TYPE_CHECKING:
    from ..jobs.generate import Generated


@flags.with_conditions
def generate(
    context: typer.Context,
    suite: Annotated[
        Path | None, typer.Argument(help="CSV, TSV, XLSX, JSONL, YAML, plain lines, or bundled:ivr.")
    ] = None,
    out: flags.Out = None,
    stems: Annotated[bool, switch("--stems", "Also write the speech and the noise as they were summed.")] = False,
    scene: flags.Scene = None,
    voice: flags.Voice = None,
    engine: flags.Engine = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    overwrite: flags.Overwrite = False,
    resume: flags.Resume = False,
    shard: flags.Shard = None,
    cluster: flags.Cluster = None,
    dry_run: flags.DryRun = False,
    config: flags.Config = None,
    **conditions: Many,
) -> None:
    """Write noisy clips of a suite, and their manifest. It needs no agent."""
    from ..jobs import generate as generation

    options = flags.given_options(context.params)
    if dry_run:
        _, plan = generation.plan_generation(options)
        say(f"{counted(len(plan.calls), 'call')} from {counted(len(plan.cases), 'case')}.")
        return
    with notes_at_interrupt(), progress_bar("Rendering") as progress:
        made = generation.generate(progress=progress, **options)
    print_generated(made)


def print_generated(made: "Generated") -> None:
    print_warnings(made.warnings)
    say(f"Wrote {counted(len(made.entries), 'clip')} and manifest.jsonl to {made.folder}")


@flags.with_conditions
def run(
    context: typer.Context,
    suite: Annotated[
        Path | None, typer.Argument(help="A suite file, bundled:ivr, or a generated or kept folder.")
    ] = None,
    agent: flags.Agent = None,
    asr: flags.Asr = None,
    device: flags.Device = None,
    language: flags.Language = None,
    text_only: Annotated[bool, switch("--text-only", "Skip sound, and give the agent the plain text.", AGENT)] = False,
    timeout: flags.Timeout = None,
    concurrency: flags.Concurrency = None,
    calls_per_minute: flags.CallsPerMinute = None,
    min_pass_rate: Annotated[
        Many, option("Such as 0.9, or 0.9,snr=5:0.7,TAG=VALUE:0.95. Default: 1.", "RATE", GATE)
    ] = None,
    max_wrong: Annotated[Many, option("The most wrong actions allowed, also by SNR or tag.", "N", GATE)] = None,
    max_latency: Annotated[Many, option("By phone: a p95 such as 1500, or p50:800,p95:1500.", "MS", GATE)] = None,
    max_wer: flags.MaxWer = None,
    out: flags.Out = None,
    repeat: Annotated[int | None, option("Make each call K times, for pass^k and flaky cases.", "K")] = None,
    scene: flags.Scene = None,
    voice: flags.Voice = None,
    engine: flags.Engine = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    overwrite: flags.Overwrite = False,
    resume: flags.Resume = False,
    shard: flags.Shard = None,
    cluster: flags.Cluster = None,
    dry_run: flags.DryRun = False,
    config: flags.Config = None,
    **conditions: Many,
) -> None:
    """Play a suite to an agent through noise, and judge every call."""
    from ..jobs import run as evaluation
    from .run_summary import print_run

    options = flags.given_options(context.params)
    if dry_run:
        _, plan = evaluation.plan_run(options)
        say(f"{counted(len(plan.calls), 'call')} from {counted(len(plan.cases), 'case')}, plus controls.")
        return
    with notes_at_interrupt(), progress_bar("Calling") as progress:
        finished = evaluation.run(progress=progress, **options)
    print_run(finished)
    raise typer.Exit(finished.summary.exit_status)
