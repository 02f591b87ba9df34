"""`spec` and its commands."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import flags, llm_flags
from .flags import AGENT, GATE, Many, option, switch
from .terminal import counted, notes_at_interrupt, progress_bar, say

if TYPE_CHECKING:
    from ..records.run_folder import Run

app = typer.Typer(no_args_is_help=True, help="Write tests from a behavioural spec, and compile an agent against them.")

SpecFile = Annotated[Path, typer.Argument(help="A spec, in YAML.", show_default=False)]
Editable = Annotated[str | None, option("DEFINITION.yaml, demo-bank, or chat+http://HOST/v1.", "A", AGENT)]
TextOnly = Annotated[bool, switch("--text-only", "Skip the tests in sound.", AGENT)]
Seed = Annotated[int | None, option("Decides which wordings are hidden, and the sound. Default: 0.", "N")]
Snr = Annotated[Many, option("In place of the spec's sound.", "N", flags.PLACE)]
Noise = Annotated[Many, option("In place of the spec's sound.", "NAME", flags.PLACE)]
MaxEdits = Annotated[int | None, option("The most edits to try. Default: 100.", "N")]
Mutate = Annotated[bool, switch("--mutate", "Give the compiled agent's mutation score too.")]
MinPassRate = Annotated[Many, option("For the visible tests in noise. Default: 1, as on text.", "RATE", GATE)]


@app.command()
def tests(
    context: typer.Context,
    spec: SpecFile,
    llm: llm_flags.Llm = None,
    llm_model: llm_flags.LlmModel = None,
    llm_budget: llm_flags.LlmBudget = None,
    out: flags.Out = None,
    seed: Seed = None,
    overwrite: flags.Overwrite = False,
    config: flags.Config = None,
) -> None:
    """Write a spec's visible and hidden tests as ordinary suites. With --llm, add paraphrases."""
    from ..jobs.spec_tests import HIDDEN_FILE, VISIBLE_FILE, spec_tests

    written = spec_tests(**flags.given_options(context.params))
    for name, cases in ((VISIBLE_FILE, written.visible), (HIDDEN_FILE, written.hidden)):
        kinds = Counter(case.tags["kind"] for case in cases)
        by_kind = ", ".join(f"{kinds[kind]} {kind}" for kind in ("MFT", "INV", "DIR"))
        say(f"Wrote {counted(len(cases), 'test')} ({by_kind}) to {written.folder / name}")
    say(f"To run the visible ones in the spec's sound: badline run --config {written.folder}/badline.yaml --agent A")


@app.command("compile")
def compile_(
    context: typer.Context,
    spec: SpecFile,
    agent: Editable = None,
    text_only: TextOnly = False,
    asr: flags.Asr = None,
    device: flags.Device = None,
    timeout: flags.Timeout = None,
    snr: Snr = None,
    noise: Noise = None,
    max_edits: MaxEdits = None,
    mutate: Mutate = False,
    min_pass_rate: MinPassRate = None,
    llm: llm_flags.Llm = None,
    llm_model: llm_flags.LlmModel = None,
    llm_budget: llm_flags.LlmBudget = None,
    out: flags.Out = None,
    seed: Seed = None,
    workers: flags.Workers = None,
    overwrite: flags.Overwrite = False,
    config: flags.Config = None,
) -> None:
    """Edit a copy of the agent until it passes the visible tests, then run the hidden ones."""
    from ..jobs.spec import spec_compile

    _do(spec_compile, context)


@app.command()
def mutate(
    context: typer.Context,
    spec: SpecFile,
    agent: Editable = None,
    text_only: TextOnly = False,
    asr: flags.Asr = None,
    device: flags.Device = None,
    timeout: flags.Timeout = None,
    snr: Snr = None,
    noise: Noise = None,
    llm_budget: llm_flags.LlmBudget = None,
    out: flags.Out = None,
    seed: Seed = None,
    workers: flags.Workers = None,
    overwrite: flags.Overwrite = False,
    config: flags.Config = None,
) -> None:
    """Give the agent one fault at a time, and see whether the visible tests catch each."""
    from ..jobs.spec import spec_mutate

    _do(spec_mutate, context)


@app.command()
def regress(
    context: typer.Context,
    old: Annotated[Path, typer.Argument(help="The spec that the agent was compiled for.", show_default=False)],
    new: Annotated[Path, typer.Argument(help="Its next version.", show_default=False)],
    agent: Editable = None,
    text_only: TextOnly = False,
    asr: flags.Asr = None,
    device: flags.Device = None,
    timeout: flags.Timeout = None,
    snr: Snr = None,
    noise: Noise = None,
    max_edits: MaxEdits = None,
    mutate: Mutate = False,
    min_pass_rate: MinPassRate = None,
    llm: llm_flags.Llm = None,
    llm_model: llm_flags.LlmModel = None,
    llm_budget: llm_flags.LlmBudget = None,
    out: flags.Out = None,
    seed: Seed = None,
    workers: flags.Workers = None,
    overwrite: flags.Overwrite = False,
    config: flags.Config = None,
) -> None:
    """Compile the agent with the new spec's tests alone, and check that the old, unchanged rules still hold."""
    from ..jobs.spec import spec_regress

    _do(spec_regress, context)


@app.command()
def schema() -> None:
    """Print the spec format as a JSON Schema."""
    from ...corpora.specs.schema import spec_schema

    print(json.dumps(spec_schema(), indent=2))


def _do(job: Callable[..., "Run"], context: typer.Context) -> None:
    from .spec_summary import print_spec

    with notes_at_interrupt(), progress_bar("Testing") as progress:
        finished = job(progress=progress, **flags.given_options(context.params))
    print_spec(finished)
    raise typer.Exit(finished.summary.exit_status)
