"""A finished search in the terminal."""

import shlex

from ..records.run_folder import ADVICE_FILE, REPORT_FILE, Run
from ..records.safe_text import one_line
from ..report.call_wording import said_heard_did
from ..report.search_wording import checks_in_words, faults_in_words, spending_in_words
from ..report.weakness_wording import (
    clips_in_words,
    has_advice,
    reproduce_command,
    weaknesses_found,
    weaknesses_set_aside,
)
from .run_summary import print_tool_advice
from .terminal import print_warnings, say
from .weakness_summary import print_weaknesses

WEAKNESSES_SHOWN = 6
FAULTS_SHOWN = 4
CASES_SHOWN = 5


def print_search(run: Run) -> None:
    assert run.search
    results = {result.id: result for result in run.results}
    print_weaknesses(run.weaknesses, WEAKNESSES_SHOWN)
    if faults := run.search.faults:
        say()
        say(("Worst faults", "bold"), f" ({min(FAULTS_SHOWN, len(faults))} of {len(faults)})")
    for fault in faults[:FAULTS_SHOWN]:
        say()
        say((f"  {fault.outcome.upper()}  ", "bold red"), (one_line(fault.sentence), "bold"))
        for label, text in said_heard_did(results[fault.result]):
            if label in ("after", "heard", "did"):
                say((f"    {label:<7}", "dim"), text)
        say(("    checks ", "dim"), one_line(checks_in_words(fault)))
    if breaking := [case for case in run.search.breaking if case.snr_db is not None][:CASES_SHOWN]:
        say()
        say(("Breaking SNR of the most fragile cases", "bold"))
        for case in breaking:
            say(
                f"  {case.snr_db:>4g} dB  {one_line(case.case)}",
                (f"  ({case.failures} of {case.calls} calls failed)", "dim"),
            )
    if broken := [one_line(case.case) for case in run.search.breaking if case.fails_without_noise]:
        more = f", and {len(broken) - CASES_SHOWN} more" if len(broken) > CASES_SHOWN else ""
        say()
        say(("Cases that fail without noise: ", "bold"), ", ".join(broken[:CASES_SHOWN]) + more)
    print_tool_advice(run.summary)
    print_warnings(run.summary.warnings)
    say()
    if run.summary.problem:
        say((" ERROR ", "bold black on yellow"), f" {one_line(run.summary.problem)}")
    if found := " ".join(filter(None, [weaknesses_found(run.search), weaknesses_set_aside(run.search)])):
        say((found, "bold"))
    say((faults_in_words(run.search), "bold"))
    say(" ".join(filter(None, [spending_in_words(run.search), clips_in_words(run.search)])))
    folder = shlex.quote(str(run.folder))
    say()
    say(("Report  ", "dim"), str(run.folder / REPORT_FILE))
    if has_advice(run.weaknesses):
        say(("Advice  ", "dim"), str(run.folder / ADVICE_FILE))
    if run.weaknesses and (command := reproduce_command(run.weaknesses[0])):
        say(("Again   ", "dim"), command)
    if run.search.faults:
        say(("Listen  ", "dim"), f"badline listen {folder}")
    if any(fault.repeats for fault in run.search.faults):
        say(("Keep    ", "dim"), f"badline keep {folder} --to tests/calls")
