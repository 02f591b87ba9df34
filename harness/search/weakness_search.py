"""From a search's failures to its weaknesses: root causes, groups, and a rate on fresh callers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ...corpora.case import Case
from ...corpora.weakness_test import WeaknessTest
from ...fitness.text.words import words_of
from ...fitness.weaknesses.grouping import grouped, harmless_losses
from ...fitness.weaknesses.trial import Subject, Trial
from ...fitness.weaknesses.weakness import SEVERITY, Weakness, weakness_of, worst_first
from .call_budget import CallBudget
from .fresh_callers import FreshCallers, Measured, limit_for
from .root_causes import with_root_causes
from .scheduler import Scheduler
from .screening import Recognise, Screened

ROOT_CAUSE_SHARE = 0.18
"""Of the calls that are left for weaknesses."""
MOST_SUSPECTED = 24
MOST_MEASURED = 13
CHANCES = 2
"""Rounds of callers in which a suspected weakness may show."""
FEW_CLIPS = 10
MOST_CASES = 3
"""In one weakness. Further ones would leave each with too few callers."""

NewTest = Callable[[Subject, Sequence[Case]], WeaknessTest]


@dataclass
class Weaknesses:
    found: list[Weakness] = field(default_factory=list)
    tests: dict[str, WeaknessTest] = field(default_factory=dict)
    """By a weakness's id."""
    failures: dict[str, list[Trial]] = field(default_factory=dict)
    """All that showed each one, in the search too."""
    did_not_recur: list[str] = field(default_factory=list)
    unmeasured: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def find_weaknesses(
    scheduler: Scheduler,
    call_budget: CallBudget,
    calls: int,
    cases: Mapping[str, Case],
    weights: Mapping[str, float],
    new_test: NewTest,
    second_recogniser: Callable[[Case], Recognise | None],
) -> Weaknesses:
    explored = [trial for clip in scheduler.exploration.clips if (trial := call_budget.trial_of(clip))]
    failures = with_root_causes(explored, call_budget, round(ROOT_CAUSE_SHARE * calls))
    lost, harmless = _loss_rates(scheduler.exploration.clips), harmless_losses(explored)
    groups = {
        subject: said
        for subject, own in grouped(failures, harmless).items()
        if (said := [trial for trial in own if _is_in_the_suite(subject, trial, cases[trial.case.id])])
    }
    suspected = [
        Measured(subject, new_test(subject, _worst_cases(subject, own, cases, lost)), own)
        for subject, own in sorted(
            groups.items(), key=lambda group: -_promise(*group, lost, harmless[group[0]], weights)
        )
    ]
    fresh, shown = FreshCallers(call_budget, scheduler.learn), list[Measured]()
    for one in suspected[:MOST_SUSPECTED] * CHANCES:
        # Calls and clips are kept for making the rates of those in hand more exact.
        has_calls = not shown or call_budget.unplanned > calls // 4
        has_clips = not one.drawn or call_budget.screening.clips_left > (len(shown) + 1) * one.test.callers
        if len(shown) < MOST_MEASURED and has_calls and has_clips and not one.failures:
            shown += [one] * (fresh.draw_more(one) and bool(one.failures))
    shown.sort(key=lambda one: -weakness_of(one.subject, one.trials, one.failures, weights).harm)
    while any([fresh.draw_more(one) for one in shown]):  # noqa: C419, since each is to have its round.
        pass
    outcome = Weaknesses(warnings=fresh.warnings)
    for one in shown:
        fresh.try_milder_noise(one)
        weakness = fresh.described(one, explored, weights)
        weakness.second_recogniser = fresh.second_opinion(one, second_recogniser)
        outcome.found.append(weakness)
        outcome.tests[weakness.id] = one.test.model_copy(update={"callers": one.drawn, "max_rate": limit_for(one)})
        outcome.failures[weakness.id] = [*one.failures, *one.milder, *one.searched]
    outcome.found = worst_first(outcome.found)
    outcome.did_not_recur = [one.subject.name for one in suspected if one.trials and not one.failures]
    outcome.unmeasured = [one.subject.name for one in suspected if not one.trials]
    return outcome


def _is_in_the_suite(subject: Subject, trial: Trial, original: Case) -> bool:
    """Fresh callers say the suite's own words, so what only a rewording has stays a fault of that one call."""
    if trial.case.text == original.text or subject.kind in ("value", "added"):
        return True
    written = {word for line in original.lines.values() for word in words_of(line.text)}
    return subject.kind == "word" and written.issuperset(words_of(subject.name))


def _loss_rates(clips: Sequence[Screened]) -> dict[tuple[str, Subject], float]:
    """By case, over every clip, played or not. A garbled clip says little about any one of its words."""
    sizes, lost = Counter(clip.case.id for clip in clips), defaultdict[tuple[str, Subject], float](float)
    for clip in clips:
        trial = clip.as_trial()
        for subject in trial.subjects:
            lost[clip.case.id, subject] += 1 / max(1, len(trial.edits)) / (sizes[clip.case.id] + FEW_CLIPS)
    return lost


def _promise(
    subject: Subject,
    failures: Sequence[Trial],
    lost: Mapping[tuple[str, Subject], float],
    harmless: int,
    weights: Mapping[str, float],
) -> float:
    """A guess at its harm: how often it is lost, how often that makes a call fail, and how badly."""
    severity = sum(SEVERITY[trial.outcome] ** 0.5 for trial in failures) / (len(failures) + harmless + 1)
    cases = dict.fromkeys(trial.case.id for trial in failures)
    return severity * sum(weights.get(case, 1) * lost.get((case, subject), 0) for case in cases)


def _worst_cases(
    subject: Subject, failures: Sequence[Trial], cases: Mapping[str, Case], lost: Mapping[tuple[str, Subject], float]
) -> list[Case]:
    """One in which it is lost far less often would only thin out the callers."""
    rates = {trial.case.id: lost.get((trial.case.id, subject), 0) for trial in failures}
    worst = sorted(rates, key=lambda name: -rates[name])[:MOST_CASES]
    return [cases[name] for name in worst if rates[name] >= rates[worst[0]] / 4]
