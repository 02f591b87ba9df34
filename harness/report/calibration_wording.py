"""A calibration in words, the same in the terminal and in Markdown."""

import shlex

from ...fitness.calibration import Gap
from ...fitness.statistics import Share
from ..records.calibration import Calibration
from .call_wording import percent, snr_in_words
from .markup import literal, table

Table = list[list[str]]
"""Its first row is the header."""


def gap_in_words(gap: Gap) -> str:
    change, low, high = (round(100 * getattr(gap.difference, name)) for name in ("change", "low", "high"))
    return f"{change:+d} points (95% interval {low:+d} to {high:+d})"


def conclusions(found: Calibration) -> list[str]:
    before, after = found.gap, found.held_out
    first = (
        f"On {found.recordings:,} recordings, people passed {percent(before.people.rate)} of calls and their twins "
        f"{percent(before.twins.rate)}: a gap of {gap_in_words(before)}."
    )
    second = (
        f"On the {found.held_out_recordings:,} recordings held out from the fit, the gap is {gap_in_words(after)} with "
        f"the fitted population, and was {gap_in_words(found.held_out_before)}."
    )
    if not after.is_clear:
        return [first, second, "What is left of the gap could be chance."]
    flatters = after.difference.change > 0
    verdict = (
        f"The fit did not close the gap: its callers are still {'easier' if flatters else 'harder'} to understand than "
        f"yours. Add {'a harder' if flatters else 'a clearer'} kind of caller, and calibrate again from that file."
    )
    return [first, second, verdict]


def tables(found: Calibration) -> dict[str, Table]:
    """By title."""

    def gaps(overall: Gap, by_snr: dict[str, Gap]) -> Table:
        rows = {**{snr_in_words(label): gap for label, gap in by_snr.items()}, "all": overall}
        return [
            ["SNR", "people", "twins", "gap"],
            *(
                [label, percent(one.people.rate), percent(one.twins.rate), gap_in_words(one)]
                for label, one in rows.items()
            ),
        ]

    def lost(share: Share) -> str:
        return f"{percent(share.rate)} ({share.count} of {share.total})"

    words = [[one.word, lost(one.people), lost(one.twins)] for one in found.words]
    shares = [[kind, percent(before), percent(fitted)] for kind, (before, fitted) in found.shares.items()]
    return {
        "Pass rates before the fit": gaps(found.gap, found.gap_by_snr),
        "Words on which they differ": [["word", "lost by people", "lost by twins"], *words] if words else [],
        "Shares of callers": [["kind", "before", "fitted"], *shares],
        "Pass rates after the fit, held out": gaps(found.held_out, found.held_out_by_snr),
    }


NO_WORDS = "No word was lost clearly more often by one side, in what the agent is known to have heard."


def next_step(found: Calibration) -> str:
    return f"badline run SUITE --callers 4 --population {shlex.quote(str(found.population_file))}"


def calibration_markdown(found: Calibration) -> str:
    behind = f" behind {found.recogniser}" if found.recogniser else ""
    parts = ["## badline calibrate", literal(f"{found.agent}{behind} on {found.suite}."), " ".join(conclusions(found))]
    parts += map(literal, found.warnings)
    for title, rows in tables(found).items():
        parts += [f"### {title}", table(rows[0], ([*map(literal, row)] for row in rows[1:])) if rows else NO_WORDS]
    return "\n\n".join(parts) + "\n"
