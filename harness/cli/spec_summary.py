"""A finished spec job in the terminal. The verdict comes last, where it cannot scroll away."""

from ..jobs.spec_job import AGENT_FILE, EDITS_FILE, MISSING_FILE
from ..records.run_folder import REPORT_FILE, Run
from ..records.safe_text import one_line
from ..records.spec import SpecRecord
from ..report.spec_wording import (
    asides,
    diff_lines,
    effect_in_words,
    figure_rows,
    headline,
    kept_edits,
    mutants_in,
    reverted_edits,
    shortfalls,
    tallies,
)
from ..specs.compiler import grouped
from .run_summary import print_files, print_headline
from .terminal import counted, print_warnings, say

DIFF_LINES_SHOWN = 24
UNMENDED_SHOWN = 8
DIFF_STYLES = {"added": "green", "removed": "red", "hunk": "dim cyan", "context": "dim"}
FILES = {"Agent": AGENT_FILE, "Edits": EDITS_FILE, "Missing": MISSING_FILE, "Report": REPORT_FILE}


def print_spec(run: Run) -> None:
    spec, summary = run.spec, run.summary
    assert spec
    _print_edits(spec)
    _print_unmended(run)
    _print_survivors(spec)
    _print_figures(spec)
    _print_tallies(spec)
    print_warnings(summary.warnings)
    print_headline(summary, headline(spec, summary))
    for sentence in asides(spec):
        say(f"  {one_line(sentence)}")
    say()
    print_files(run, FILES, label_width=9)


def _print_edits(spec: SpecRecord) -> None:
    for number, edit in enumerate(kept_edits(spec), 1):
        say()
        say((f"Edit {number}  ", "bold green"), (one_line(edit.reason), "bold"))
        say((f"  for {one_line(edit.group)}: {effect_in_words(edit)}", "dim"))
        lines = diff_lines(edit.diff)
        for kind, text in lines[:DIFF_LINES_SHOWN]:
            say("  ", (one_line(text), DIFF_STYLES[kind]))
        if rest := lines[DIFF_LINES_SHOWN:]:
            say((f"  and {counted(len(rest), 'more line')}", "dim"))
    if reverted := reverted_edits(spec):
        say()
    for edit in reverted:
        say(("Reverted  ", "yellow"), one_line(edit.reason), (f"  ({edit.verdict}: {effect_in_words(edit)})", "dim"))


def _print_unmended(run: Run) -> None:
    """The visible failures that are left, grouped as the compiler groups them, with one call of each group."""
    failures = [result for result in run.failures if result.tags.get("split") == "visible"]
    ordered = list(grouped(failures).items())
    for group, places in ordered[:UNMENDED_SHOWN]:
        first, calls = failures[places[0]], counted(len(places), "visible call")
        say()
        say(("Still fails  ", "bold yellow"), (one_line(str(group)), "bold"), (f"  ({calls})", "dim"))
        say(one_line(f'  "{first.text}": {first.reason}'))
    if rest := ordered[UNMENDED_SHOWN:]:
        say((f"and {counted(len(rest), 'more group')}", "dim"))


def _print_survivors(spec: SpecRecord) -> None:
    for mutant in (*mutants_in(spec, "survived"), *mutants_in(spec, "errored")):
        say()
        say((f"{mutant.state.capitalize()}  ", "bold red"), (one_line(mutant.description), "bold"))
        if mutant.evidence:
            say(f"  {one_line(mutant.evidence)}")


def _print_figures(spec: SpecRecord) -> None:
    if not (rows := figure_rows(spec)):
        return
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    header, *lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    say()
    say((header, "dim"))
    for line in lines:
        say(line)


def _print_tallies(spec: SpecRecord) -> None:
    rows = {"Noise": spec.sound or "", **tallies(spec)}
    rows |= {label: ", ".join(names) for label, names in shortfalls(spec).items()}
    if "Failing" in rows and all(clause.visible.count == clause.visible.total for clause in spec.coverage):
        rows["Failing"] += " (in hidden tests only)"
    say()
    for label, text in rows.items():
        if text:
            say((f"{label:<13}", "dim"), one_line(text))
