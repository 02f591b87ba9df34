"""`spec` and its commands."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from . import flags
from .commands import add_command
from .terminal import counted, progress_bar, say

if TYPE_CHECKING:
    from ..records.run_folder import Run

app = typer.Typer(no_args_is_help=True, help="Write tests from a behavioural spec, and compile an agent against them.")

SpecFile = Annotated[Path, typer.Argument(help="A spec, in YAML.", show_default=False)]
Mutate = Annotated[bool, flags.switch("--mutate", "Give the compiled agent's mutation score too.")]


def tests(spec: SpecFile, **options: Any) -> None:
    """Write a spec's visible and hidden tests as ordinary suites. With --llm, add paraphrases."""
    from ..jobs.spec_tests import HIDDEN_FILE, VISIBLE_FILE, spec_tests

    written = spec_tests(spec, **options)
    for name, cases in ((VISIBLE_FILE, written.visible), (HIDDEN_FILE, written.hidden)):
        kinds = Counter(case.tags["kind"] for case in cases)
        by_kind = ", ".join(f"{kinds[kind]} {kind}" for kind in ("MFT", "INV", "DIR"))
        say(f"Wrote {counted(len(cases), 'test')} ({by_kind}) to {written.folder / name}")
    say(f"To run the visible ones in the spec's sound: badline run --config {written.folder}/badline.yaml --agent A")


def compile_(spec: SpecFile, mutate: Mutate = False, **options: Any) -> None:
    """Edit a copy of the agent until it passes the visible tests, then run the hidden ones."""
    from ..jobs.spec import spec_compile

    _do(spec_compile, spec, mutate=mutate, **options)


def mutate(spec: SpecFile, **options: Any) -> None:
    """Give the agent one fault at a time, and see whether the visible tests catch each."""
    from ..jobs.spec import spec_mutate

    _do(spec_mutate, spec, **options)


def regress(
    old: Annotated[Path, typer.Argument(help="The spec that the agent was compiled for.", show_default=False)],
    new: Annotated[Path, typer.Argument(help="Its next version.", show_default=False)],
    mutate: Mutate = False,
    **options: Any,
) -> None:
    """Compile the agent with the new spec's tests alone, and check that the old, unchanged rules still hold."""
    from ..jobs.spec import spec_regress

    _do(spec_regress, old, new, mutate=mutate, **options)


def schema() -> None:
    """Print the spec format as a JSON Schema."""
    from ...corpora.specs.schema import spec_schema

    print(json.dumps(spec_schema(), indent=2))


def _do(job: Callable[..., "Run"], *specs: Path, **options: Any) -> None:
    from .spec_summary import print_spec

    with progress_bar("Testing") as progress:
        finished = job(*specs, progress=progress, **options)
    print_spec(finished)
    raise typer.Exit(finished.summary.exit_status)


for command in (tests, compile_, mutate, regress, schema):
    add_command(app, command, "spec")
