"""`probe`."""

from pathlib import Path
from typing import Annotated

import typer

from . import flags, llm_flags
from .flags import AGENT, Many, option, switch
from .terminal import notes_at_interrupt, progress_bar

DISCOVERY, TESTS = "Discovery", "The tests"


def probe(
    context: typer.Context,
    agent: Annotated[str | None, option("bot.py:reply, http://..., chat+http://... or demo-bank.", "A", AGENT)] = None,
    asr: flags.Asr = None,
    device: flags.Device = None,
    timeout: flags.Timeout = None,
    concurrency: flags.Concurrency = None,
    calls_per_minute: flags.CallsPerMinute = None,
    openers: Annotated[Path | None, option("A suite with a few opening requests.", "SUITE", DISCOVERY)] = None,
    fact: Annotated[
        Many, option('What the caller knows, such as "last four digits=4821". Repeat it.', "NAME=VALUE", DISCOVERY)
    ] = None,
    statements: Annotated[Path | None, option("Test these, in place of discovering any.", "FILE", DISCOVERY)] = None,
    budget: Annotated[int | None, option("Conversations, discovery included. Default: 300.", "N")] = None,
    instructions: Annotated[Path | None, option("Your own, beside the catalogue's.", "FILE", TESTS)] = None,
    selector: Annotated[str | None, option("For instructions: bayes-ucb (default) or random.", "NAME", TESTS)] = None,
    reward: Annotated[str | None, option("What it seeks: passes (default) or faults.", "NAME", TESTS)] = None,
    text_only: Annotated[bool, switch("--text-only", "Leave out the instructions that need sound.", TESTS)] = False,
    audit: Annotated[Path | None, option("A spec or a definition to check the tests against.", "FILE", TESTS)] = None,
    llm: llm_flags.Llm = None,
    llm_model: llm_flags.LlmModel = None,
    llm_roles: llm_flags.LlmRoles = None,
    llm_budget: llm_flags.LlmBudget = None,
    out: flags.Out = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    overwrite: flags.Overwrite = False,
    config: flags.Config = None,
) -> None:
    """Learn an agent's policy boundaries by talking to it, and test both sides of each."""
    from ..jobs import probe as job
    from .probe_summary import print_probe

    options = flags.given_options(context.params | {"fact": None})
    with notes_at_interrupt(), progress_bar("Probing") as progress:
        finished = job.probe(progress=progress, **options, **({"facts": fact} if fact else {}))
    print_probe(finished)
    if finished.summary.verdict == "error":
        raise typer.Exit(finished.summary.exit_status)
