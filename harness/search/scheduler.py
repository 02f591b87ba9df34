"""Dividing a budget between looking for faults and checking those that were found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...corpora.case import Case
from ...fitness.search.space import Candidate, Observation, Space
from ...fitness.search.strategies import Strategy
from ...fitness.transcript import SAFE_FAILURES
from ..records.results import Result
from .call_budget import Answer, CallBudget, Request
from .fault_checks import Steps, Suspect, check_fault, repeat

# Neither depends on the number of workers, so that a seed gives the same search on any machine.
GENERATION = 12
CHECKED_AT_ONCE = 8

CALLS_PER_CHECK = 11
FEWEST_CHECKED = 3
MOST_BARREN_GENERATIONS = 3


def observation_of(result: Result) -> Observation:
    return Observation(result.outcome, result.fault, result.fair, result.mild, result.fitness, result.heard, result.wer)


@dataclass
class Scheduler:
    _cases: Mapping[str, Case]
    _space: Space
    _strategy: Strategy
    _call_budget: CallBudget
    _agent_takes_text: bool
    _has_full_window: bool
    suspects: dict[tuple[str, str, str], Suspect] = field(default_factory=dict)

    def spend(self, shrink_share: float) -> None:
        """Search until what is left would just check the faults in hand, check them, and go on with any change."""
        call_budget = self._call_budget
        allowance, barren = round(shrink_share * call_budget.unplanned), 0
        while call_budget.unplanned:
            before, waiting = call_budget.unplanned, self._waiting()
            checking_left = max(0, allowance - (call_budget.spent.total() - call_budget.spent["search"]))
            reserve = min(CALLS_PER_CHECK * len(waiting), checking_left)
            if before > reserve and barren < MOST_BARREN_GENERATIONS:
                # Towards the end, half is held back each time for the faults that this generation may find.
                spare = before - reserve
                self._search(min(GENERATION, -(-spare // 2) if checking_left else spare))
                barren = 0 if call_budget.unplanned < before else barren + 1
            elif reserve:
                self._check_some(waiting, min(before, checking_left))
            else:
                return

    def _waiting(self) -> list[Suspect]:
        """Safe failures are checked only when there is little else."""
        ranked = sorted(self.suspects.values(), key=lambda suspect: suspect.best.rank)
        serious = sum(suspect.first.outcome not in SAFE_FAILURES for suspect in ranked)
        return [suspect for suspect in ranked[: max(serious, FEWEST_CHECKED)] if not suspect.checked]

    def _search(self, calls: int) -> None:
        slots = self._strategy.ask(calls)
        requests = [[Request(one.case, one.recipe, "search", one.must_be_mild) for one in slot] for slot in slots]
        answers = self._call_budget.answer(requests)
        for slot, answer in zip(slots, answers, strict=True):
            # A candidate that only needed quieter noise is not held against its effects.
            admitted = answer and answer.request.recipe.without("noise")
            if slot and slot[0].recipe.without("noise") != admitted:
                self._strategy.tell(slot[0], None)
        self._learn(answers)

    def _check_some(self, waiting: list[Suspect], calls: int) -> None:
        """As many in full as leaves one call for each of the others, which is enough to see whether it repeats."""
        affordable = min(CHECKED_AT_ONCE, (calls - len(waiting)) // (CALLS_PER_CHECK - 1))
        if affordable < 1 and calls >= len(waiting) + CALLS_PER_CHECK // 2:
            affordable = 1
        chosen = waiting[:affordable] if affordable > 0 else waiting[:calls]
        for suspect in chosen:
            suspect.checked = True
        self._in_step([self._full_check(suspect) if affordable > 0 else repeat(suspect) for suspect in chosen])

    def _full_check(self, suspect: Suspect) -> Steps:
        takes_text = self._agent_takes_text and self._cases[suspect.best.case].has_text
        return check_fault(suspect, self._space, takes_text, self._has_full_window)

    def _in_step(self, checks: list[Steps]) -> None:
        """One call of each at a time, so that they share the workers."""
        asking = {steps: next(steps) for steps in checks}
        while asking and self._call_budget.unplanned:
            answers = self._call_budget.answer([[request] for request in asking.values()])
            self._learn(answers)
            for steps, answer in zip(list(asking), answers, strict=True):
                if answer is None and not self._call_budget.unplanned:
                    continue  # It was not refused: the budget ran out.
                try:
                    asking[steps] = steps.send(answer.result if answer else None)
                except StopIteration:
                    del asking[steps]

    def _learn(self, answers: Sequence[Answer | None]) -> None:
        new = [answer for answer in answers if answer and answer.is_new]
        for spent, answer in enumerate(new, len(self._call_budget.results) - len(new) + 1):
            result = answer.result
            if result.judged and result.recipe and result.repeat == 1:
                self._strategy.tell(Candidate(result.case, result.recipe), observation_of(result))
                if result.failed and result.fair:
                    self._note(result, spent)

    def _note(self, result: Result, spent: int) -> None:
        suspect = self.suspects.setdefault((result.case, result.outcome, result.fault), Suspect(result, result, spent))
        if result.mild and suspect.mild_at is None:
            suspect.mild_at = spent
        if not suspect.checked and (not result.mild, result.rank) < (not suspect.best.mild, suspect.best.rank):
            suspect.best = result
