"""`keep`."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from .flags import Many, option, switch
from .terminal import counted, print_warnings, say

FILTERS = "Filters: comma lists. A failure must match every filter"
CLIPS_SHOWN = 20


def keep(
    run: Annotated[Path, typer.Argument(help="A run's --out folder.", show_default=False)],
    to: Annotated[Path, option("The kept folder, new or existing, such as tests/calls.", "DIR")],
    outcome: Annotated[Many, option("wrong, crash, silent, unmet, reprompt or handoff.", "NAME", FILTERS)] = None,
    cause: Annotated[Many, option("logic, speech, conditions, flaky or unknown.", "NAME", FILTERS)] = None,
    case: Annotated[Many, option("Case ids, or patterns such as 'transfer-*'.", "GLOB", FILTERS)] = None,
    tag: Annotated[Many, option("A tag of the case.", "TAG=VALUE", FILTERS)] = None,
    snr: Annotated[Many, option("In dB, or clean.", "DB", FILTERS)] = None,
    ids: Annotated[Many, option("Result or clip ids.", "ID", FILTERS)] = None,
    mild: Annotated[bool, switch("--mild", "Only failures in mild conditions.", FILTERS)] = False,
    one_per_fault: Annotated[bool, switch("--one-per-fault", "Only the mildest clip of each case and fault.")] = False,
    marked: Annotated[bool, switch("--marked", "Only clips that a listener marked as the agent's fault.")] = False,
    marks: Annotated[Path | None, option("As --marked, with the marks that the report page exported.", "FILE")] = None,
    known_failure: Annotated[bool, switch("--known-failure", "Keep them outside the gate until fixed.")] = False,
) -> None:
    """Freeze a run's fair failures as regression tests."""
    from ..jobs import keep as keeping
    from ..records.safe_text import one_line

    done = keeping.keep(
        run, to, outcome=outcome or None, cause=cause or None, case=case or None, tag=tag or None, snr=snr or None,
        ids=ids or None, mild=mild, one_per_fault=one_per_fault, marked=marked, marks=marks,
        known_failure=known_failure,
    )  # fmt: skip
    for kept in list(done.added.values())[:CLIPS_SHOWN]:
        say(("  + ", "green"), kept.id, (f"  {one_line(kept.observed.reason) if kept.observed else ''}", "dim"))
    if len(done.added) > CLIPS_SHOWN:
        say(f"  and {len(done.added) - CLIPS_SHOWN} more")
    print_warnings(done.warnings)
    if not (done.added or done.already_kept or done.skipped):
        say(f"No call failed in {run}, so there is nothing to keep.")
        return
    say((f"Kept {counted(len(done.added), 'new clip')}", "bold"), f" in {to}")
    if done.already_kept:
        say(f"Already kept: {len(done.already_kept)}")
    for reason, number in Counter(done.skipped.values()).most_common():
        say(f"Skipped {number}: {reason}")
    if done.added or done.already_kept:
        folder = shlex.quote(str(to))
        say(("Replay  ", "dim"), f"badline run {folder}, or pytest {folder}")
