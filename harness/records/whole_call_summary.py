"""What a run's whole calls add up to."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...corpora.case import Case
from ...corpora.scenes import NO_SCENE, SCENE_TAG
from ...fitness.call_time import estimated_seconds, seconds_on_the_line
from ...fitness.gate import EVERY_CALL, GateCheck, check_inconclusive
from ...fitness.statistics import Rate, Share, pass_rate, weighted_rate
from ...fitness.text.sentences import sentences
from ...fitness.transcript import Outcome
from ...fitness.whole_call import ABANDONED
from .result_rows import group_by
from .results import Result
from .snr_levels import levels_of
from .traffic import Traffic
from .unchecked import expects_nothing
from .whole_calls import CallFigures, Loss, OpenQuestion, Reason, WholeCalls

OF_ONE_REASON = 0.5
"""A reason with more of its calls inconclusive has not been tried, however few of the run's calls they are."""
SHORT_QUESTION_WORDS = 4

_LACKING = re.compile(r'no fact that answers "(?P<question>.*)"\.? Add one, such as "(?P<fact>[^"]*)"')
_SAID_AGAIN = re.compile(r"-again\d+$")


@dataclass(frozen=True, slots=True)
class _Call:
    """The little of a result that the figures need, so that those of a large run fit in memory."""

    case: str
    voice: str | None
    reason: str
    snr_db: float | None
    condition: str | None
    """None if the SNR names it."""
    outcome: Outcome
    shows_completion: bool
    handed_off: bool
    abandoned: bool
    turns: int
    repeats: int
    seconds: float
    is_timed: bool
    captured: Mapping[str, bool]
    lost: tuple[int, str, str] | None
    """The turn's number, its topic and the agent's question."""
    doubt: str
    fault: str


def whole_calls(results: Iterable[Result], cases: Collection[Case], traffic: Traffic) -> WholeCalls | None:
    unchecked = {case.id for case in cases if expects_nothing(case)}
    calls = [
        _call_of(result, traffic.reasons[result.case], result.case not in unchecked)
        for result in results
        if result.case in traffic.reasons and not result.control and result.outcome != "error"
    ]
    if not calls:
        return None
    conditions = _conditions(calls)
    by_reason = {reason: [] for reason in traffic.reasons.values()} | group_by((call.reason, call) for call in calls)

    def row(name: str, own: Sequence[_Call], shares: Mapping[str, float], share: float | None = None) -> Reason:
        groups = group_by((conditions[call.condition, call.snr_db], call) for call in own)
        by_condition = {
            label: _figures(groups[label], shares) for label in dict.fromkeys(conditions.values()) if label in groups
        }
        return Reason(name=name, share=share, figures=_figures(own, shares), by_condition=by_condition)

    reasons = [row(name, own, {}, traffic.shares.get(name)) for name, own in by_reason.items()]
    judged = [call for call in calls if call.outcome != "inconclusive"]
    return WholeCalls(
        overall=row(EVERY_CALL, calls, traffic.shares),
        reasons=sorted(reasons, key=lambda reason: -(reason.share or 0)),
        traffic_covered=traffic.covered,
        is_timed=all(call.is_timed for call in calls),
        facts=_capture_rates(judged),
        lost_at_turn=_lost_at_turn(judged),
        losses=_losses(judged),
        open_questions=_open_questions([call for call in calls if call.outcome == "inconclusive"]),
    )


def inconclusive_checks(calls: Iterable[tuple[str, Outcome]], limit: float) -> list[GateCheck]:
    """For (reason, outcome) pairs: one over all calls if any is inconclusive, and one for each reason that misses."""
    by_reason = group_by((reason, outcome) for reason, outcome in calls if outcome != "error")
    overall = check_inconclusive(EVERY_CALL, [outcome for own in by_reason.values() for outcome in own], limit)
    each = (check_inconclusive(f"reason={name}", own, max(limit, OF_ONE_REASON)) for name, own in by_reason.items())
    return [overall, *(check for check in each if not check.held and len(by_reason) > 1)] if overall.value else []


def weighted_checks(calls: WholeCalls, limit: float) -> list[GateCheck]:
    """Many easy cases of a rare reason must not carry a common one through the gate. A limit of 1 needs no help."""
    completed = calls.overall.figures.completed
    if not calls.is_weighted or completed.rate is None or not 0 < limit < 1:
        return []
    value = round(completed.rate, 9)
    return [
        GateCheck(
            measure="min_weighted_rate",
            scope=EVERY_CALL,
            limit=limit,
            value=value,
            calls=completed.calls,
            held=value >= limit,
        )
    ]


def _call_of(result: Result, reason: str, shows_completion: bool) -> _Call:
    turns, at, scene = result.turns, result.failed_at, result.tags.get(SCENE_TAG, NO_SCENE)
    handed_off = result.handed_off or result.outcome == "handoff"
    lost_patience = result.fault == ABANDONED or any(turn.move == "escalate" for turn in turns)
    speech = [words for turn in turns for words in (turn.keys or turn.text, turn.reply or "")]
    return _Call(
        case=result.case,
        voice=result.drawn_voice,
        reason=reason,
        snr_db=result.recipe.snr_db if result.recipe else None,
        condition="plain text" if result.recipe is None else None if scene == NO_SCENE else scene,
        outcome=result.outcome,
        shows_completion=shows_completion,
        handed_off=handed_off,
        abandoned=not handed_off and (lost_patience or result.outcome in ("crash", "silent")),
        turns=len(turns),
        repeats=sum(turn.move in ("repeat", "correct") or bool(_SAID_AGAIN.search(turn.line)) for turn in turns),
        seconds=seconds_on_the_line(result.phone.timeline) if result.phone else estimated_seconds(speech),
        is_timed=result.phone is not None,
        captured=result.captured,
        lost=(at + 1, *_asked(result, at)) if result.failed and at is not None else None,
        doubt=result.reason if result.outcome == "inconclusive" else "",
        fault=result.fault,
    )


def _asked(result: Result, at: int) -> tuple[str, str]:
    """What the turn was about, and the agent's words that asked for it."""
    turn, question = result.turns[at], _question_in(result.prompt_before(at))
    if result.fault == ABANDONED and not any(one.move == "escalate" for one in result.turns):
        return "a question that the caller could not answer", _question_in(turn.reply or "")
    if not at or (turn.text and turn.text.endswith(result.text)):
        return "the request", question
    if turn.move in ("confirm", "decline"):
        return "a yes or a no", question
    return ", ".join(turn.facts) or ("a call for a person" if turn.move == "escalate" else "another answer"), question


def _question_in(prompt: str) -> str:
    """Its last sentences, as many as it takes to say more than "Is that right?"."""
    said = sentences(prompt)
    endings = (" ".join(said[start:]) for start in reversed(range(len(said))))
    return next((ending for ending in endings if len(ending.split()) > SHORT_QUESTION_WORDS), " ".join(said))


def _conditions(calls: Sequence[_Call]) -> dict[tuple[str | None, float | None], str]:
    """The label of each (condition, SNR): the SNRs from the mildest, and then the scenes."""
    levels = levels_of({call.snr_db for call in calls if call.condition is None})
    by_snr = {(None, snr_db): level.words for snr_db, level in sorted(levels.items(), key=lambda one: -one[1].snr_db)}
    return {**by_snr, **{(call.condition, call.snr_db): call.condition for call in calls if call.condition}}


def _figures(every: Sequence[_Call], shares: Mapping[str, float]) -> CallFigures:
    calls = [call for call in every if call.outcome != "inconclusive"]
    checked = [call for call in calls if call.shows_completion]
    sizes = Counter(call.reason for call in calls)

    def rate(among: Sequence[_Call], holds: Callable[[_Call], bool]) -> Rate:
        if not shares:
            return pass_rate((call.case, holds(call), call.voice) for call in among)
        groups = group_by((call.reason, (call.case, holds(call), call.voice)) for call in among)
        return weighted_rate([(share, pass_rate(groups.get(reason, ()))) for reason, share in shares.items()])

    def mean(among: Sequence[_Call], measure: Callable[[_Call], float]) -> float | None:
        weights = [shares[call.reason] / sizes[call.reason] if shares else 1 for call in among]
        total = sum(weight * measure(call) for weight, call in zip(weights, among, strict=True))
        return round(total / sum(weights), 2) if any(weights) else None

    completed = [call for call in checked if call.outcome == "pass"]
    return CallFigures(
        calls=len(calls),
        inconclusive=len(every) - len(calls),
        completed=rate(checked, lambda call: call.outcome == "pass"),
        contained=rate(checked, lambda call: call.outcome == "pass" and not call.handed_off),
        handed_off=rate(calls, lambda call: call.handed_off),
        abandoned=rate(calls, lambda call: call.abandoned),
        wrong=rate(calls, lambda call: call.outcome == "wrong"),
        unfinished=rate(
            calls, lambda call: not (call.outcome in ("pass", "wrong") or call.handed_off or call.abandoned)
        ),
        turns=mean(completed, lambda call: call.turns),
        seconds=mean(completed, lambda call: call.seconds),
        repeats=mean(calls, lambda call: call.repeats),
    )


def _capture_rates(calls: Sequence[_Call]) -> dict[str, Rate]:
    tries = group_by((fact, (call.case, held, call.voice)) for call in calls for fact, held in call.captured.items())
    return dict(sorted(((fact, pass_rate(own)) for fact, own in tries.items()), key=lambda one: (one[1].rate, one[0])))


def _lost_at_turn(calls: Sequence[_Call]) -> dict[int, Share]:
    lost = Counter(call.lost[0] for call in calls if call.lost)
    lengths = [call.lost[0] if call.lost else call.turns for call in calls]
    return {turn: Share(count=lost[turn], total=sum(length >= turn for length in lengths)) for turn in sorted(lost)}


def _losses(calls: Sequence[_Call]) -> list[Loss]:
    by_topic = group_by((call.lost[1], (call.lost, call)) for call in calls if call.lost)
    losses = (
        Loss(
            topic=topic,
            question=Counter(lost[2] for lost, _ in own).most_common(1)[0][0],
            calls=len(own),
            turns=sorted({lost[0] for lost, _ in own}),
            outcomes=dict(Counter[Outcome](call.outcome for _, call in own).most_common()),
        )
        for topic, own in by_topic.items()
    )
    return sorted(losses, key=lambda loss: -loss.calls)


def _open_questions(calls: Sequence[_Call]) -> list[OpenQuestion]:
    def key(call: _Call) -> tuple[str | None, str | None, str]:
        if lacking := _LACKING.search(call.doubt):
            return lacking["question"], lacking["fact"], ""
        return None, None, call.fault if call.fault == "doubt" else call.doubt  # A doubt quotes its own two readings.

    questions = (
        OpenQuestion(
            question=question, fact=fact, reason=own[0].doubt, calls=len(own), cases=sorted({call.case for call in own})
        )
        for (question, fact, _), own in group_by((key(call), call) for call in calls).items()
    )
    return sorted(questions, key=lambda question: -question.calls)
