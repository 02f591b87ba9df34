"""A comparison in words, which the terminal and the page share, and as Markdown for a pull request."""

from collections.abc import Mapping, Sequence

from ...fitness.paired import Difference
from ...fitness.transcript import Cause
from ..records.comparison import Change, Comparison, Move, Side
from ..records.results import Result
from .call_wording import conditions, percent, rate_in_words, said_and_heard, spread_in_words, turn_in_words
from .markup import FAILURES_SHOWN, and_more, literal, table
from .whole_call_markdown import details_markdown, go_no_go_markdown
from .wording import counted

TITLES = {
    "new_wrong": "New wrong actions",
    "new_crash": "New crashes and silences",
    "broke": "Broke",
    "moved": "Fail in another way",
    "fixed": "Fixed",
}


def headline(comparison: Comparison) -> str:
    wrong = sum(change.kind == "new_wrong" for change in comparison.changes)
    found = [counted(wrong, "new wrong action") if wrong else "No new wrong action"]
    if crashes := sum(change.kind == "new_crash" for change in comparison.changes):
        found.append(f"{counted(crashes, 'clip')} with a new crash or silence")
    difference = comparison.difference
    if comparison.safe_difference and comparison.safe_difference.dropped and not (crashes or difference.dropped):
        found.append("significantly more failures that are not safe")
    trend = "no significant change in"
    if difference.significant:
        trend = "a significant drop in" if difference.change < 0 else "a significant rise in"
    doubt = " Too many of the new run's calls were inconclusive for a pass." * comparison.is_inconclusive
    return f"{', '.join(found)}, and {trend} the pass rate.{doubt}"


def points(change: float) -> str:
    return f"{100 * change:+.1f}"


def p_in_words(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def difference_in_words(difference: Difference) -> str:
    return (
        f"{points(difference.change)} points (95% interval {points(difference.low)} to {points(difference.high)}); "
        f"{counted(difference.cases_worse, 'case')} worse, {difference.cases_better} better; "
        f"{p_in_words(difference.p_value)}"
    )


def pooled_in_words(comparison: Comparison) -> str:
    old, new = percent(comparison.old.pooled_rate), percent(comparison.new.pooled_rate)
    return f"With flaky cases counted, the pass rate went from {old} to {new}."


def latency_in_words(comparison: Comparison) -> str:
    """Empty unless both runs timed their replies."""
    old, new = (spread_in_words(side.latency, "turn") for side in (comparison.old, comparison.new))
    return f"{old}, then {new}" if comparison.has_latency else ""


def causes_in_words(move: Move) -> str:
    """Such as `was conditions 3; now logic 2, flaky 1`."""

    def tally(causes: Mapping[Cause, int]) -> str:
        return ", ".join(f"{cause} {clips:,}" for cause, clips in causes.items())

    sides = {"was": move.old_causes, "now": move.new_causes}
    return "; ".join(f"{when} {tally(causes)}" for when, causes in sides.items() if causes)


def sections(comparison: Comparison) -> dict[str, list[Change]]:
    """The changes under their titles, the worst first. An empty section is left out."""
    found = {title: [change for change in comparison.changes if change.kind == kind] for kind, title in TITLES.items()}
    return {title: changes for title, changes in (found | {"Flaky": comparison.flaky_changes}).items() if changes}


def comparison_markdown(comparison: Comparison) -> str:
    parts = [
        f"## badline compare: {comparison.verdict.upper()}",
        headline(comparison),
        go_no_go_markdown(sides) if (sides := comparison.whole_calls) else "",
        table(["run", "agent", "pass rate"], [_side_row("old", comparison.old), _side_row("new", comparison.new)]),
        f"Change: {difference_in_words(comparison.difference)}.",
        f"Reply latency, over each whole run: {latency_in_words(comparison)}." if comparison.has_latency else "",
        "\n".join(f"- Warning: {literal(warning)}" for warning in comparison.warnings),
    ]
    if comparison.flaky_cases:
        named = ", ".join(map(literal, comparison.flaky_cases))
        parts.append(f"Flaky cases, left out of the rates: {named}. {pooled_in_words(comparison)}")
    parts += details_markdown(comparison.whole_calls)
    if comparison.moves:
        header = [f"in {literal(comparison.old.name)}", f"in {literal(comparison.new.name)}", "clips", "causes"]
        rows = ([move.old, move.new, f"{move.clips:,}", causes_in_words(move)] for move in comparison.moves)
        parts += ["### Moves between outcomes", table(header, rows)]
    for title, changes in sections(comparison).items():
        parts += [f"### {title} ({len(changes)})", _change_table(changes)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _side_row(name: str, side: Side) -> list[str]:
    agent = literal(side.agent) + (f" behind {literal(side.recogniser)}" if side.recogniser else "")
    return [f"{name}: {literal(side.name)}", agent, rate_in_words(side.rate)]


def _change_table(changes: Sequence[Change]) -> str:
    rows = (
        [
            *map(literal, (change.case, *_said_and_heard(change), conditions(change.new))),
            *map(_outcome, (change.old, change.new)),
        ]
        for change in changes[:FAILURES_SHOWN]
    )
    return table(["case", "said", "new run heard", "sound", "old", "new"], rows) + and_more(len(changes))


def _said_and_heard(change: Change) -> tuple[str, str]:
    """At the turn that fails now, or else at the one that used to."""
    if change.new.failed or not (mended := change.old.failed_turn):
        return said_and_heard(change.new)
    said = said_and_heard(change.old)[0]
    return said, next((turn.heard or "" for turn in change.new.turns if turn.line == mended.line), "")


def _outcome(result: Result) -> str:
    where = f" at turn {turn}" if (turn := turn_in_words(result)) else ""
    cause = f" (cause: {result.cause})" if result.cause else ""
    return f"{result.outcome}{where} {literal(result.reason)}{cause}".strip()
