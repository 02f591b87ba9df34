"""Measuring each suspected weakness on callers and noise that the search never met."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...audio.support.errors import BadlineError
from ...corpora.case import Case, Line
from ...corpora.weakness_test import WeaknessTest
from ...fitness.statistics import Share
from ...fitness.weaknesses.conditions import raising_conditions
from ...fitness.weaknesses.edits import HeardLine
from ...fitness.weaknesses.trial import Subject, Trial
from ...fitness.weaknesses.weakness import EXAMPLES, Weakness, weakness_of
from ..records.results import snr_label
from .call_budget import Answer, CallBudget
from .request import Request
from .screening import Recognise, Screened

ROUND = 8
"""Callers at a time."""
MILDER_SNRS_DB = (None, 25, 20, 15)
CLIPS_RECHECKED = 5
"""Of the failed callers, for the mildest SNR and the second recogniser."""


@dataclass
class Measured:
    subject: Subject
    test: WeaknessTest
    searched: list[Trial]
    """The search's failures that were put down to it."""
    drawn: int = 0
    trials: list[Trial] = field(default_factory=list)
    failures: list[Trial] = field(default_factory=list)
    milder: list[Trial] = field(default_factory=list)


class FreshCallers:
    def __init__(self, call_budget: CallBudget, learn: Callable[[Sequence[Answer | None]], None]) -> None:
        self._call_budget, self._screening, self._learn = call_budget, call_budget.screening, learn
        self.warnings: list[str] = []

    def draw_more(self, one: Measured) -> bool:
        """One round. If the calls run out in it, it is left out whole, since its passes would have cost none."""
        numbers = range(one.drawn, min(one.drawn + ROUND, one.test.callers))
        if not (numbers and self._call_budget.unplanned) or self._screening.clips_left < len(numbers):
            return False
        calls = [one.test.call(number) for number in numbers]
        if (trials := self._play(one.subject, [Request(case.id, own, "measure") for case, own in calls])) is None:
            return False
        one.drawn += len(numbers)
        one.trials += trials
        one.failures += [trial for trial in trials if self._shows(trial, one.subject)]
        return True

    def try_milder_noise(self, one: Measured) -> None:
        """With some of the callers who failed, from clean speech downwards."""
        for snr_db in (snr for snr in MILDER_SNRS_DB if snr is None or snr > (one.test.snr or 0)):
            recipes = (
                (
                    trial.case.id,
                    trial.recipe.without("noise") if snr_db is None else trial.recipe.changed(snr_db=snr_db),
                )
                for trial in one.failures[:CLIPS_RECHECKED]
                if trial.recipe
            )
            trials = self._play(one.subject, [Request(case, recipe, "measure") for case, recipe in recipes])
            one.milder = [trial for trial in trials or () if self._shows(trial, one.subject)]
            if one.milder:
                return

    def described(self, one: Measured, explored: Sequence[Trial], weights: Mapping[str, float]) -> Weakness:
        """`explored` are all the search's trials. They add to what is known of conditions, and never to the rate."""
        weakness = weakness_of(one.subject, one.trials, one.failures, weights)
        alike = [*one.trials, *(trial for trial in explored if trial.case.id in weakness.cases)]
        shown = [*one.failures, *one.searched, *one.milder]
        mildest = max(shown, key=lambda trial: math.inf if (snr := _snr_of(trial)) is None else snr)
        weakness.snr_db, weakness.mildest_snr = one.test.snr, snr_label(mildest.recipe)
        weakness.raised_by = raising_conditions(alike, {trial.id for trial in shown})
        weakness.examples = self._examples(one)
        return weakness

    def second_opinion(self, one: Measured, recognise: Callable[[Case], Recognise | None]) -> Share | None:
        if one.subject.kind == "wording" or self.warnings:
            return None
        try:
            again = [self._heard_by(trial, recognise(trial.case)) for trial in one.failures[:CLIPS_RECHECKED]]
        except BadlineError as error:
            self.warnings.append(f"The weaknesses were not tried on a second recogniser. {error}")
            return None
        # It writes numbers as words, which is no mishearing.
        edits = [trial.subjects.get(one.subject) for trial in again if trial]
        return Share.of(edit is not None and not edit.is_only_spelling for edit in edits) if edits else None

    def _heard_by(self, trial: Trial, recognise: Recognise | None) -> Trial | None:
        source = trial.recipe and self._screening.plan(Request(trial.case.id, trial.recipe, "measure")).source
        if not (recognise and source):
            return None
        written = trial.case.possible_lines
        lines = {name: written.get(name) or Line(text=said) for name, said, _ in trial.lines if said}
        heard = (
            HeardLine(name, line.text, recognise(trial.case, source.clip(name, line).sound))
            for name, line in lines.items()
        )
        return replace(trial, lines=tuple(heard))

    def _play(self, subject: Subject, requests: Sequence[Request]) -> list[Trial] | None:
        """The fair ones. None if there were too few calls left for them all."""
        clips = [
            one for one in self._screening.screen([[request] for request in requests]) if one and one.fairness.fair
        ]
        wanted = [one for one in clips if self._may_show(one, subject)]
        self._learn(answers := self._call_budget.call(wanted))
        if not all(answers):
            return None
        trials = (self._call_budget.trial_of(one) if one in wanted else one.as_trial() for one in clips)
        return [trial for trial in trials if trial]

    def _may_show(self, clip: Screened, subject: Subject) -> bool:
        """A caller whose subject our own recogniser passes on intact needs no call."""
        is_whole = len(clip.case.lines) == 1 and not clip.case.is_whole_call
        return not (self._screening.memory.takes_text and is_whole) or clip.as_trial("wrong").shows(subject)

    def _shows(self, trial: Trial, subject: Subject) -> bool:
        """Of an agent that does not tell what it heard, any failure counts."""
        result = self._call_budget.results.get(trial.id)
        is_blind = result is not None and all(turn.heard is None for turn in result.turns)
        return trial.failed if is_blind else trial.shows(subject)

    def _examples(self, one: Measured) -> list[str]:
        """Only a call that was made has clips to play. If too few were, others are made now."""
        results = self._call_budget.results
        played = _in_other_voices(trial for trial in (*one.failures, *one.searched) if trial.id in results)
        others = [trial for trial in one.failures if trial.id not in results][: max(0, EXAMPLES - 1 - len(played))]
        requests = [
            [Request(trial.case.id, trial.recipe, "measure", must_call=True)] for trial in others if trial.recipe
        ]
        self._learn(answers := self._call_budget.answer(requests))
        made = [answer.result.id for answer in answers if answer and answer.result.failed]
        return [*made, *(trial.id for trial in played)][:EXAMPLES]


def limit_for(one: Measured) -> float:
    """Half of its failures must go, and more than those of any one transcript: a patch for a clip is not enough."""
    commonest = max(Counter(trial.lines for trial in one.failures).values())
    allowed = max(0, min(len(one.failures) // 2, len(one.failures) - commonest - 1))
    scale = 10 ** max(3, len(str(len(one.trials))))  # Fine enough that rounding up allows no further failure.
    return math.ceil(scale * allowed / len(one.trials)) / scale


def _snr_of(trial: Trial) -> float | None:
    return trial.recipe.snr_db if trial.recipe else None


def _in_other_voices(trials: Iterable[Trial]) -> list[Trial]:
    seen, ranked = Counter[str](), []
    for trial in trials:
        ranked.append((seen[voice := trial.recipe.voice if trial.recipe else ""], trial))
        seen[voice] += 1
    return [trial for _, trial in sorted(ranked, key=lambda pair: pair[0])]
