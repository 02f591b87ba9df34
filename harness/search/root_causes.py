"""Finding, on text, the smallest edit from what was said to what was heard that still gives a failure."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace

from ...fitness.weaknesses.edits import Edit, with_only
from ...fitness.weaknesses.grouping import harmless_losses, odds_of
from ...fitness.weaknesses.trial import Subject, Trial, subjects_of
from ...fitness.weaknesses.weakness import SEVERITY
from ..records.result_rows import group_by
from ..records.results import Result
from .call_budget import CallBudget, Steps
from .request import Request

TRIED_ALONE = 2
MOST_EDITS = 6
"""A transcript with more is garbled, and has no cause that a team could act on."""
CASES_AT_ONCE = 4

Question = Generator[Request, Result | None, bool]


def with_root_causes(trials: Sequence[Trial], call_budget: CallBudget, calls: int) -> list[Trial]:
    """The failures among the trials, after at most `calls` calls. Those that were not examined keep all their edits."""
    search = _RootCauses(call_budget, call_budget.unplanned - calls, harmless_losses(trials))
    by_case = group_by(((trial.case.id, trial.case.text), trial) for trial in trials if trial.failed).values()
    worst = sorted(by_case, key=lambda own: -sum(SEVERITY[trial.outcome] for trial in own))
    if call_budget.screening.memory.takes_text:
        examined = [own for own in worst if own[0].case.has_text]
        for start in range(0, len(examined), CASES_AT_ONCE):
            call_budget.in_step(map(search.of_case, examined[start : start + CASES_AT_ONCE]), lambda _: None)
    return [replace(trial, root_cause=search.found.get(trial.id)) for own in worst for trial in own]


class _RootCauses:
    def __init__(self, call_budget: CallBudget, floor: int, harmless: Mapping[Subject, int]) -> None:
        self._call_budget, self._floor, self._harmless = call_budget, floor, harmless
        self.found: dict[str, tuple[Edit, ...]] = {}

    def of_case(self, failures: Sequence[Trial]) -> Steps:
        """An edit to a subject that is already a cause in this case is taken for the cause again, at no cost."""
        causes: set[Subject] = set()
        for trial in sorted(failures, key=lambda trial: (len(trial.edits), -SEVERITY[trial.outcome])):
            edits = sorted(trial.edits, key=lambda edit: -self._suspicion(trial, edit))
            if known := [edit for edit in edits if causes.intersection(subjects_of(edit, trial.case))]:
                self.found[trial.id] = (known[0],)
            elif len(edits) <= MOST_EDITS and self._call_budget.unplanned > self._floor:
                self.found[trial.id] = cause = yield from self._smallest(trial, edits)
                causes.update(subjects_of(cause[0], trial.case) if len(cause) == 1 else ())

    def _smallest(self, trial: Trial, edits: list[Edit]) -> Generator[Request, Result | None, tuple[Edit, ...]]:
        """The likeliest edits are tried alone. If none is enough, each of the others is put right in turn."""
        if not edits or (yield from self._fails_with(trial, None)):
            return ()
        for edit in edits[:TRIED_ALONE] if len(edits) > 1 else ():
            if (yield from self._fails_with(trial, [edit])):
                return (edit,)
        for edit in edits[::-1] if len(edits) > TRIED_ALONE else ():
            if len(edits) > 1 and (yield from self._fails_with(trial, fewer := [one for one in edits if one != edit])):
                edits = fewer
        return tuple(edits)

    def _fails_with(self, trial: Trial, edits: Sequence[Edit] | None) -> Question:
        """With None it is the case's control on text."""
        assert trial.recipe
        if self._call_budget.unplanned <= self._floor:
            return False
        request = Request(trial.case.id, trial.recipe.plain(), "control", as_text=True)
        if edits is not None:
            texts = tuple((line.name, with_only(line, edits, trial.locale)) for line in trial.lines)
            request = replace(request, purpose="root_cause", transcripts=texts)
        result = yield request
        return result is not None and result.ending == (trial.outcome, trial.fault)

    def _suspicion(self, trial: Trial, edit: Edit) -> float:
        subjects = subjects_of(edit, trial.case)
        return max(odds_of(one, edit.is_only_spelling) / (1 + self._harmless.get(one, 0)) for one in subjects)
