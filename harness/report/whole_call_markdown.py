"""The go/no-go table as Markdown."""

from ...fitness.statistics import Rate
from ..records.whole_calls import WholeCalls
from .call_wording import percent, rate_in_words
from .markup import and_more, literal, table
from .whole_call_wording import MEANS, QUESTIONS_SHOWN, Row, Sides, go_no_go_table, interval, turns_in_words

ROWS_SHOWN = 100
FACTS_SHOWN = 20


def go_no_go_markdown(sides: Sides) -> str:
    view, compares = go_no_go_table(sides), len(sides) > 1
    rows = view.rows
    if len(rows) > ROWS_SHOWN:
        rows = [row for row in rows if row.reason is None or row.condition is None]
    has_conditions, has_shares = any(row.condition for row in rows), any(row.share is not None for row in rows)

    def labels(row: Row) -> list[str]:
        reason = f"**{view.all_calls}**" if row.reason is None else literal(row.reason)
        share = "" if row.share is None else percent(row.share)
        condition = literal(row.condition) if row.condition else "all"
        return ["" if row.condition else reason, *[share] * has_shares, *[condition] * has_conditions]

    cells = (
        [
            *(label * (not place) for label in labels(row)),
            *[line.side] * compares,
            f"{line.calls:,}" + f" (+{line.inconclusive:,} inconclusive)" * bool(line.inconclusive),
            *map(_rate, line.rates.values()),
            *(mean.replace("~", "\\~") for mean in line.means),
        ]
        for row in rows[:ROWS_SHOWN]
        for place, line in enumerate(row.lines)
    )
    header = ["Reason", *["Traffic"] * has_shares, *["Condition"] * has_conditions, *["Run"] * compares, "Calls"]
    notes = " ".join(["In brackets are 95% intervals.", *view.notes])
    return f"{table([*header, *view.rates.values(), *MEANS], cells)}{and_more(len(rows), ROWS_SHOWN)}\n\n{notes}"


def details_markdown(sides: Sides) -> list[str]:
    """The questions that went unanswered, the facts' capture rates, and where calls are lost."""
    parts = []
    for side, calls in sides.items():
        if calls.open_questions:
            parts += [f"### Inconclusive calls{side and f', {side} run'}", _open_questions(calls)]
    if facts := [*dict.fromkeys(fact for calls in reversed([*sides.values()]) for fact in calls.facts)]:
        rows = (
            [
                literal(fact),
                *(rate_in_words(one.facts[fact]) if fact in one.facts else "not given" for one in sides.values()),
            ]
            for fact in facts[:FACTS_SHOWN]
        )
        header = ["fact", *(side or "captured" for side in sides)]
        parts += ["### Facts captured at the first try", table(header, rows) + and_more(len(facts), FACTS_SHOWN)]
    for side, calls in sides.items():
        if calls.losses:
            parts += [f"### Where calls are lost{side and f', {side} run'}", _losses(calls)]
    return parts


def _rate(rate: Rate) -> str:
    return "n/a" if rate.rate is None else f"{percent(rate.rate)} ({interval(rate)})"


def _open_questions(calls: WholeCalls) -> str:
    rows = (
        [
            f"{one.calls:,}",
            literal(one.question or one.reason),
            literal(one.fact or ""),
            literal(", ".join(one.cases[:3])),
        ]
        for one in calls.open_questions[:QUESTIONS_SHOWN]
    )
    header = ["calls", "question", "fact to add", "in cases such as"]
    return table(header, rows) + and_more(len(calls.open_questions), QUESTIONS_SHOWN)


def _losses(calls: WholeCalls) -> str:
    rows = (
        [f"{loss.calls:,}", turns_in_words(loss), literal(loss.topic), literal(loss.question)]
        for loss in calls.losses[:QUESTIONS_SHOWN]
    )
    by_turn = "; ".join(f"turn {turn}, {lost.count:,} of {lost.total:,}" for turn, lost in calls.lost_at_turn.items())
    listed = table(["calls", "at", "on", "the agent had asked"], rows)
    return f"{listed}{and_more(len(calls.losses), QUESTIONS_SHOWN)}\n\nOut of the calls that got that far: {by_turn}."
