"""A finished probe in the terminal. The verdict comes last, where it cannot scroll away."""

from ..jobs.probe import STATEMENTS_FILE, SUITE_FILE, SUSPECTS_FILE
from ..records.run_folder import REPORT_FILE, Run
from ..records.safe_text import one_line
from ..report.probe_wording import PLAIN, fact_for, headline, script_of, suspects, tallies, uncovered
from .run_summary import print_files, print_headline
from .terminal import counted, print_warnings, say

SHOWN = 5
FILES = {"Suite": SUITE_FILE, "Suspects": SUSPECTS_FILE, "Statements": STATEMENTS_FILE, "Report": REPORT_FILE}


def print_probe(run: Run) -> None:
    probe, summary = run.probe, run.summary
    assert probe
    groups = suspects(probe)
    for statement, (test, *others) in groups[:SHOWN]:
        say()
        say(("Suspected  ", "bold red"), (one_line(str(statement)), "bold"))
        more = f", and {counted(len(others), 'more test')}" if others else ""
        say((f"  {one_line(test.case)} ({one_line(test.instruction or PLAIN)}){more}", "dim"))
        if case := run.cases.get(test.case):
            say(("  said  ", "dim"), one_line(" / ".join(script_of(case))))
        say(("  why   ", "dim"), one_line(test.evidence))
    if rest := groups[SHOWN:]:
        say()
        say((f"The report has the suspected faults of {counted(len(rest), 'more statement')}.", "dim"))
    say()
    for label, text in tallies(probe).items():
        say((f"{label:<12}", "dim"), text)
    if probe.audit:
        _print_list("Sides that no valid test covers", uncovered(probe.audit))
    _print_list("Mentioned and never tested", probe.untested)
    _print_list("Questions that went unanswered", [f"{one} Add {fact_for(one)}" for one in probe.unanswered])
    print_warnings(summary.warnings)
    print_headline(summary, headline(probe, summary))
    say()
    print_files(run, FILES, label_width=12)


def _print_list(title: str, items: list[str]) -> None:
    if not items:
        return
    say()
    say((title, "yellow"))
    for item in items[:SHOWN]:
        say(f"  {one_line(item)}")
    if rest := items[SHOWN:]:
        say((f"  and {len(rest)} more", "dim"))
