"""`compare`. The verdict comes last, where it cannot scroll away."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .terminal import counted, print_warnings, say

if TYPE_CHECKING:
    from ..records.comparison import Change, Comparison

CHANGES_SHOWN = 5


def compare(
    old: Annotated[Path, typer.Argument(help="The run to measure against.")],
    new: Annotated[Path, typer.Argument(help="A run of the same clips, after the change.")],
    **options: Any,
) -> None:
    """Show what broke and what was fixed. Exits 1 on a new wrong action or crash, or a significant drop."""
    from ..jobs import compare as comparison
    from ..report.comparison_markdown import sections
    from .whole_call_summary import print_whole_calls

    compared = comparison.compare(old, new, **options)
    for title, changes in sections(compared).items():
        shown = f"{CHANGES_SHOWN} of " if len(changes) > CHANGES_SHOWN else ""
        say()
        say((title, "bold"), f" ({shown}{counted(len(changes), 'clip')})")
        for change in changes[:CHANGES_SHOWN]:
            _print_change(change, compared)
    _print_moves(compared)
    if compared.whole_calls:
        print_whole_calls(compared.whole_calls)
    _print_verdict(compared)
    say()
    say(("Report  ", "dim"), str(compared.folder / comparison.PAGE_FILE))
    raise typer.Exit(0 if compared.passed else 1)


def _print_change(change: "Change", comparison: "Comparison") -> None:
    from ..records.safe_text import one_line
    from ..report.call_wording import conditions, said_heard_did

    say()
    say((f"  {one_line(change.case)}", "bold"), (f"  {conditions(change.new)}", "dim"))
    for name, call in (("old", change.old), ("new", change.new)):
        cause = f"  cause: {call.cause}" if call.cause else ""
        say(f"    {name}  ", (call.outcome.upper(), "bold red" if call.failed else "bold green"), (cause, "dim"))
        if call.failed or not call.is_whole_call:
            for label, text in said_heard_did(call):
                say((f"      {label:<7}", "dim"), text)
    failure, side = (change.old, comparison.old) if change.kind == "fixed" else (change.new, comparison.new)
    if (turn := failure.failed_turn) and turn.audio_filepath:
        say(("    audio    ", "dim"), str(side.folder / one_line(turn.audio_filepath)))


def _print_moves(comparison: "Comparison") -> None:
    from ..records.safe_text import one_line
    from ..report.comparison_markdown import causes_in_words

    if comparison.moves:
        say()
        say(("Moves", "bold"), f" from {one_line(comparison.old.name)} to {one_line(comparison.new.name)}")
    for move in comparison.moves:
        say(f"  {move.old:>8} -> {move.new:<8}  {counted(move.clips, 'clip'):>9}  ", (causes_in_words(move), "dim"))


def _print_verdict(comparison: "Comparison") -> None:
    from ..records.safe_text import one_line
    from ..report.call_wording import rate_in_words
    from ..report.comparison_markdown import difference_in_words, headline, latency_in_words, pooled_in_words
    from .run_summary import VERDICT_STYLES

    say()
    for name, side in (("Old", comparison.old), ("New", comparison.new)):
        named = one_line(f"{side.name} ({side.agent})")
        say((f"  {name:<8}", "dim"), rate_in_words(side.rate), (f"  {named}", "bold"))
    say(("  Change  ", "dim"), difference_in_words(comparison.difference))
    if latency := latency_in_words(comparison):
        say(("  Latency ", "dim"), latency)
    if comparison.flaky_cases:
        named = one_line(", ".join(comparison.flaky_cases))
        say(("  Flaky   ", "dim"), f"{named} (left out of the rates). {pooled_in_words(comparison)}")
    print_warnings(comparison.warnings)
    say()
    say((f" {comparison.verdict.upper()} ", VERDICT_STYLES[comparison.verdict]), (f" {headline(comparison)}", "bold"))
