"""A run's own failures, grouped into weaknesses at no extra calls."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from ...corpora.case import Case
from ...corpora.values.tokens import tokens_of
from ...fitness.text.lost_words import bare_word
from ...fitness.tool_roles import ToolRoles
from ...fitness.weaknesses.conditions import raising_conditions
from ...fitness.weaknesses.edits import HeardLine
from ...fitness.weaknesses.grouping import grouped, harmless_losses
from ...fitness.weaknesses.trial import Subject, Trial, expected_values
from ...fitness.weaknesses.weakness import EXAMPLES, SEVERITY, Tally, Weakness, worst_first
from .results import Result
from .traffic import case_weights

MOST_SHOWN = 10
MOST_COUNTED = 30
MOST_CASES = 20
SAMPLE = 1_000
"""The calls that are held at once. A sample chooses the subjects, and then every call is counted."""


def group_failures(
    results: Sequence[Result], cases: Mapping[str, Case], roles: ToolRoles
) -> tuple[list[Weakness], dict[str, list[Trial]]]:
    """The worst weaknesses, and by their ids, failures of each."""
    failed, passed = array("L"), array("L")
    for place, result in enumerate(results):
        if _counts(result, cases[result.case]):
            (failed if result.failed else passed).append(place)
    if not failed:
        return [], {}

    def sample(places: Sequence[int]) -> Iterator[Trial]:
        chosen = places if len(places) <= SAMPLE else sorted(Random(0).sample(places, SAMPLE))
        return (_trial(result, cases[result.case]) for result in map(results.__getitem__, chosen))

    scale = max(1, len(passed) / SAMPLE) / max(1, len(failed) / SAMPLE)
    harmless = {subject: round(count * scale) for subject, count in harmless_losses(sample(passed)).items()}
    groups = grouped(sample(failed), harmless)
    worst = sorted(groups, key=lambda subject: -sum(SEVERITY[trial.outcome] for trial in groups[subject]))
    counts = {subject: _Count(subject) for subject in worst[:MOST_COUNTED]}
    added_in = defaultdict[str, list[Subject]](list)
    for subject in (subject for subject in counts if subject.kind == "added"):
        for case in {trial.case.id for trial in groups[subject]}:
            added_in[case].append(subject)
    first_choice = {subject: place for place, subject in enumerate(groups)}
    for place in sorted(failed + passed):
        result = results[place]
        trial = _trial(result, cases[result.case])
        suspects = first_choice.keys() & trial.subjects if trial.failed else ()
        blamed = min(suspects, key=first_choice.__getitem__, default=None)
        for subject in counts.keys() & {*_said(result, trial.case), *added_in.get(result.case, ()), blamed}:
            counts[subject].add(place, result, trial, subject == blamed)
    weights = case_weights(cases.values(), roles)
    weaknesses = worst_first([count.weakness(weights) for count in counts.values()])[:MOST_SHOWN]
    failures = {}
    for weakness in weaknesses:
        count = counts[subject := Subject(weakness.kind, weakness.subject)]
        shown = {results[place].id for place in count.failed}
        weakness.raised_by = raising_conditions(list(sample(count.tried)), shown)
        failures[weakness.id] = groups[subject]
    return weaknesses, failures


class _Count:
    def __init__(self, subject: Subject) -> None:
        self._tally, self._cases = Tally(subject), Counter[str]()
        self.tried, self.failed = array("L"), array("L")
        """Places in the results."""
        self._mildest: defaultdict[str, list[tuple[float, str, str]]] = defaultdict(list)
        """By voice: the SNR's negative, the id and the SNR's label."""

    def add(self, place: int, result: Result, trial: Trial, is_blamed: bool) -> None:
        self.tried.append(place)
        self._tally.add_trial(trial, is_blamed)
        if is_blamed and (recipe := result.recipe):
            self.failed.append(place)
            self._tally.add_failure(trial)
            self._cases[result.case] += 1
            own = (-math.inf if recipe.snr_db is None else -recipe.snr_db, result.id, result.snr_label)
            self._mildest[recipe.voice] = sorted([*self._mildest[recipe.voice], own])[:EXAMPLES]

    def weakness(self, weights: Mapping[str, float]) -> Weakness:
        weakness = self._tally.weakness(weights)
        by_turns = sorted((turn, one) for own in self._mildest.values() for turn, one in enumerate(own))
        weakness.examples = [name for _, (_, name, _) in by_turns[:EXAMPLES]]
        weakness.mildest_snr = by_turns[0][1][2]
        weakness.cases = [case for case, _ in self._cases.most_common(MOST_CASES)]
        return weakness


def _counts(result: Result, case: Case) -> bool:
    """It takes sound, its words, and word of what was heard."""
    is_told = result.recipe is not None and case.has_text and any(turn.heard is not None for turn in result.turns)
    return is_told and result.judged and result.fair and not result.known_failure


def _trial(result: Result, case: Case) -> Trial:
    """What was misheard after a call went wrong is not to blame."""
    turns = result.turns if (at := result.failed_at) is None else result.turns[: at + 1]
    lines = tuple(HeardLine(turn.line, turn.text, turn.text if turn.heard is None else turn.heard) for turn in turns)
    trial = Trial(result.id, case, result.recipe, lines, result.outcome, result.fault)
    return replace(trial, root_cause=()) if result.cause == "logic" else trial


def _said(result: Result, case: Case) -> Iterator[Subject]:
    yield Subject("wording", case.id)
    yield from (Subject("word", bare_word(word)) for turn in result.turns for word in turn.text.split())
    if any(_has_figures(turn.text, case.text_locale) for turn in result.turns):
        yield from (Subject("value", name) for name in expected_values(case))


@lru_cache(maxsize=4096)
def _has_figures(text: str, locale: str | None) -> bool:
    return any(character.isdigit() for token in tokens_of(text, locale) for character in token.text)
