"""The go/no-go table in words, the same in the terminal, Markdown and the pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...fitness.call_time import WORDS_A_MINUTE
from ...fitness.gate import GateCheck
from ...fitness.statistics import Rate
from ..records.whole_calls import CallFigures, Loss, Reason, WholeCalls
from .call_wording import percent
from .wording import counted

RATES = {
    "completed": "Completed",
    "contained": "Contained",
    "handed_off": "Handed off",
    "abandoned": "Abandoned",
    "wrong": "Wrong action",
    "unfinished": "Unfinished",
}
MEANS = ("Turns", "Repeats", "Time")
QUESTIONS_SHOWN = 10

Sides = Mapping[str, WholeCalls]
"""One run under the name "", or the runs of a comparison under "old" and "new"."""


@dataclass(frozen=True)
class Line:
    """One run's part of a row."""

    side: str
    calls: int
    inconclusive: int
    rates: dict[str, Rate]
    means: tuple[str, str, str]


@dataclass(frozen=True)
class Row:
    reason: str | None
    """None for all of them."""
    condition: str | None
    share: float | None
    lines: list[Line]


@dataclass(frozen=True)
class Table:
    all_calls: str
    """The label of the first row."""
    rates: dict[str, str]
    rows: list[Row]
    notes: list[str]


def go_no_go_table(sides: Sides) -> Table:
    """Each reason is followed by its conditions, if there are several."""
    last = [*sides.values()][-1]
    has_unfinished = any(calls.overall.figures.unfinished.passed for calls in sides.values())
    rates = {name: title for name, title in RATES.items() if name != "unfinished" or has_unfinished}

    def line(side: str, figures: CallFigures) -> Line:
        means = _decimal(figures.turns), _decimal(figures.repeats), _time(figures.seconds, sides[side].is_timed)
        return Line(side, figures.calls, figures.inconclusive, {name: getattr(figures, name) for name in rates}, means)

    def rows_of(name: str | None, own: Mapping[str, Reason]) -> list[Row]:
        share = [*own.values()][-1].share
        rows = [Row(name, None, share, [line(side, reason.figures) for side, reason in own.items()])]
        for condition in last.overall.by_condition if len(last.overall.by_condition) > 1 else ():
            found = {side: one.by_condition[condition] for side, one in own.items() if condition in one.by_condition}
            rows += [Row(name, condition, None, [line(*pair) for pair in found.items()])] if found else []
        return rows

    rows = rows_of(None, {side: calls.overall for side, calls in sides.items()})
    named = {side: {reason.name: reason for reason in calls.reasons} for side, calls in sides.items()}
    for name in (reason.name for reason in last.reasons):
        rows += rows_of(name, {side: reasons[name] for side, reasons in named.items()})
    return Table("All calls, by traffic" if last.is_weighted else "All calls", rates, rows, _notes(sides, last, rates))


def _notes(sides: Sides, last: WholeCalls, rates: Mapping[str, str]) -> list[str]:
    is_timed = {calls.is_timed for calls in sides.values()}
    notes = [
        "Completed: every expectation held. Contained: completed with no person. Abandoned: the caller lost patience "
        "and got no person, or the agent crashed or fell silent.",
        "unfinished" in rates and "Unfinished: the call ended in some other way with an expectation unmet.",
        any(calls.overall.figures.wrong.passed for calls in sides.values())
        and "A call with a wrong action may have been handed off or abandoned too.",
        "Turns and time are means over completed calls, and repeats over all calls.",
        True in is_timed and "Time is measured on the line, without the caller's own pauses.",
        False in is_timed
        and f"A time with ~ is an estimate: both sides' words at {WORDS_A_MINUTE} a minute, with no pause or latency.",
        len(is_timed) > 1 and "The two times cannot be compared.",
        not last.is_weighted
        and len(last.reasons) > 1
        and "All calls count alike. A weight column gives each reason its share of real traffic.",
        last.is_weighted and len(sides) > 1 and "The verdict and the pass rates are not weighted.",
        last.traffic_covered and f"These reasons make up only {percent(last.traffic_covered)} of all traffic.",
    ]
    return [note for note in notes if isinstance(note, str)]


def headline(calls: WholeCalls) -> str:
    figures = calls.overall.figures
    completed, total = figures.completed, figures.calls + figures.inconclusive
    if not figures.calls:
        return f"{'The one whole call was' if total == 1 else f'All {total:,} whole calls were'} inconclusive."
    found = f"The agent completed {completed.passed:,} of {counted(completed.calls, 'whole call')}"
    if completed.rate is None:
        found = f"The agent took {counted(figures.calls, 'whole call')} that cannot show a task completed"
    elif calls.is_weighted:
        found += f" ({percent(completed.rate)} by traffic)"
    wrong = f", and acted wrongly on {figures.wrong.passed:,}" if figures.wrong.passed else ""
    doubtful = f" Another {figures.inconclusive:,} {'was' if figures.inconclusive == 1 else 'were'} inconclusive."
    return f"{found}{wrong}.{doubtful if figures.inconclusive else ''}"


def too_many_inconclusive(gate: Sequence[GateCheck]) -> str | None:
    if any(check.measure == "max_inconclusive" and not check.held for check in gate):
        return "Too many calls were inconclusive for a pass: the rates leave them out."
    return None


def interval(rate: Rate) -> str:
    return "" if rate.rate is None else f"{100 * rate.low:.0f}\N{EN DASH}{100 * rate.high:.0f}"


def turns_in_words(loss: Loss) -> str:
    first, last = loss.turns[0], loss.turns[-1]
    return f"turn {first}" if first == last else f"turns {first} to {last}"


def _decimal(mean: float | None) -> str:
    return "n/a" if mean is None else f"{mean:.1f}"


def _time(seconds: float | None, is_timed: bool) -> str:
    return "n/a" if seconds is None else f"{'' if is_timed else '~'}{seconds:,.0f} s"
