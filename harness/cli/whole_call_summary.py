"""The go/no-go table in the terminal, in brief: the report has each reason's conditions and every interval."""

from ..records.safe_text import one_line
from ..records.whole_calls import WholeCalls
from ..report.call_wording import percent
from ..report.whole_call_wording import Row, Sides, go_no_go_table, interval, turns_in_words
from .terminal import counted, say

REASONS_SHOWN = 12
DETAILS_SHOWN = 3
LABEL_WIDTH = 21
TITLES = {"wrong": "Wrong"}


def print_whole_calls(sides: Sides) -> None:
    table = go_no_go_table(sides)
    titles = [TITLES.get(name, title) for name, title in table.rates.items()]
    side_width = max(map(len, sides)) + (len(sides) > 1)

    def cells(values: list[str]) -> str:
        return "".join(f" {value:>{max(len(title), 6)}}" for title, value in zip(titles, values, strict=True))

    def print_row(row: Row) -> None:
        label = f"  {one_line(row.condition)}" if row.condition else one_line(row.reason or table.all_calls)
        label = label if len(label) <= LABEL_WIDTH else f"{label[: LABEL_WIDTH - 3]}..."
        for place, line in enumerate(row.lines):
            rates = [*line.rates.values()]
            is_total = row.reason is None and not row.condition
            lead = f"  {'' if place else label:<{LABEL_WIDTH}}{line.side:>{side_width}} {line.calls:>5,}"
            doubt = f"  +{line.inconclusive:,} inconclusive" * bool(line.inconclusive)
            say((lead + cells([percent(rate.rate) for rate in rates]), "bold" if is_total else ""), (doubt, "yellow"))
            if is_total and line.calls:
                say(
                    (f"  {'  95% interval':<{LABEL_WIDTH + side_width}} {'':>5}{cells([*map(interval, rates)])}", "dim")
                )

    say()
    say((f"{'Whole calls':<{LABEL_WIDTH + side_width + 2}}", "bold"), (f" Calls{cells(titles)}", "dim"))
    reasons = [row for row in table.rows if row.reason is not None and not row.condition]
    for row in [*(row for row in table.rows if row.reason is None), *reasons[:REASONS_SHOWN]]:
        print_row(row)
    if len(reasons) > REASONS_SHOWN:
        say((f"  and {counted(len(reasons) - REASONS_SHOWN, 'more reason')}", "dim"))
    _print_details(*[*sides.items()][-1])


def _print_details(side: str, calls: WholeCalls) -> None:
    missed = [f"{fact} {percent(rate.rate)}" for fact, rate in calls.facts.items() if rate.passed < rate.calls]
    lines = [("First try", ", ".join(missed[:DETAILS_SHOWN]))] if missed else []
    for loss in calls.losses[:DETAILS_SHOWN]:
        lines.append(("Lost", f"{counted(loss.calls, 'call')} at {turns_in_words(loss)}, on {loss.topic}"))
    for one in calls.open_questions[:DETAILS_SHOWN]:
        remedy = f'"{one.question}" Add a fact such as "{one.fact}"' if one.question else one.reason
        lines.append(("In doubt", f"{counted(one.calls, 'call')}: {remedy}"))
    if lines:
        say()
    if lines and side:
        say((f"  In the {side} run", "bold"))
    for label, text in lines:
        say((f"  {label:<11}", "dim"), one_line(text))
