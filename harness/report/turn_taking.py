"""The turn-taking of a run's phone calls: how their latency is spread, and which calls show which events."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

from ...corpora.lazy import picked
from ...fitness.timing import Interrupter, TurnTiming
from ...fitness.turn_taking import Spread
from ..records.results import PhoneSummary, Result
from ..records.run_folder import Run

EVENT_WORDS = {
    "slow": "Slowest replies",
    "yield": "Yielded to a barge-in",
    "ignored": "Ignored a barge-in",
    "cut_off": "Cut the caller off",
    "mid_number": "Cut off mid-number",
    "noise": "Broke off for noise",
    "echo": "Broke off for its echo",
    "backchannel": "Broke off for a backchannel",
    "hang_up": "Hung up",
    "transfer": "Transferred",
    "drop": "Dropped",
    "lapse": "This machine lost time",
}
MOST_BINS = 30
BINS_PER_TICK = 5

Tally = tuple[str, int, int]
"""An event, how often it happened, and how often it could have."""


@dataclass(frozen=True)
class Histogram:
    bin_ms: int
    counts: list[int]
    overflows: bool
    """Whether the last bin also holds slower replies, which would otherwise squeeze the rest into a corner."""
    limits: dict[str, float]
    """The gate's, by percentile, where they lie on the axis."""

    @property
    def top_ms(self) -> int:
        return self.bin_ms * len(self.counts)

    @property
    def ticks(self) -> range:
        return range(0, self.top_ms + 1, self.bin_ms * BINS_PER_TICK)


@dataclass(frozen=True)
class TurnTakingView:
    histogram: Histogram | None
    cut_off_and_interrupted: list[Tally]
    endings: list[Tally]


def turn_taking_view(run: Run, phone: PhoneSummary) -> TurnTakingView:
    taking, calls = phone.turn_taking, picked(run.results, lambda call: not call.control)
    in_time = (call.phone.timeline for call in calls if call.phone and _trusted(call))
    chances: dict[Interrupter, int] = {
        "noise": taking.turns,
        "echo": sum(len(_trusted(call)) for call in calls if run.cases[call.case].echo_db is not None),
        "backchannel": sum(len(timeline.caller) - len(timeline.turns) for timeline in in_time),
    }
    endings = {"hang_up": phone.hang_ups, "transfer": phone.transfers, "drop": phone.drops}
    times = [timing.latency_ms for call in calls for timing in _trusted(call) if timing.latency_ms is not None]
    limits = {check.scope: check.limit for check in run.summary.gate if check.measure == "max_latency"}
    return TurnTakingView(
        _histogram(times, taking.latency, limits) if times and taking.latency else None,
        [
            ("cut_off", taking.cut_offs, taking.turns),
            ("mid_number", taking.cut_offs_mid_number, taking.turns),
            *((by, taking.interruptions.get(by, 0), total) for by, total in chances.items()),
        ],
        [(ending, number, phone.calls) for ending, number in endings.items()],
    )


def events_of(call: Result, latency: Spread | None) -> list[str]:
    """Keys of EVENT_WORDS. A slow reply is one at the run's p95 or above."""
    if not call.phone:
        return []
    ending = call.phone.timeline.ending
    found = {ending and ending.kind, call.phone.pacing.lapse and "lapse"}
    for timing in _trusted(call):
        happened = {
            "slow": latency and timing.latency_ms is not None and timing.latency_ms >= latency.p95_ms,
            "yield": timing.yield_ms is not None,
            "ignored": timing.talked_on_ms is not None,
            "cut_off": timing.cut_off_at is not None,
            "mid_number": timing.mid_number,
        }
        found |= {timing.interrupted_by, *(event for event, did in happened.items() if did)}
    return [event for event in EVENT_WORDS if event in found]


def _trusted(call: Result) -> list[TurnTiming]:
    """As in the summary, the timing of a call in which badline lost time says nothing of the agent."""
    if not call.phone or call.phone.pacing.lapse:
        return []
    return [turn.timing for turn in call.turns if turn.timing]


def _histogram(times_ms: list[int], latency: Spread, limits: dict[str, float]) -> Histogram:
    furthest = 2 * latency.p95_ms
    near_limits = {scope: limit for scope, limit in limits.items() if limit <= furthest}
    reach = max([min(max(times_ms), furthest), *near_limits.values()])
    widths = (digit * 10**power for power in count(1) for digit in (1, 2, 4, 5))
    bin_ms = next(width for width in widths if reach < width * MOST_BINS)
    bins = BINS_PER_TICK * (int(reach) // (bin_ms * BINS_PER_TICK) + 1)
    counts = Counter(min(time // bin_ms, bins - 1) for time in times_ms)
    return Histogram(bin_ms, [counts[index] for index in range(bins)], max(times_ms) >= bins * bin_ms, near_limits)
