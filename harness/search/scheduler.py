"""Dividing a budget between looking for faults and checking those that were found."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...corpora.case import Case
from ...fitness.search.danger import DangerModel
from ...fitness.search.space import Space
from ...fitness.search.strategies import Strategy
from ...fitness.transcript import SAFE_FAILURES
from ..records.results import Result
from .call_budget import Answer, CallBudget, Steps
from .exploration import Exploration
from .fault_checks import Suspect, check_fault, repeat

# Neither depends on the number of workers, so that a seed gives the same search on any machine.
GENERATION = 12
CHECKED_AT_ONCE = 8

CLIPS_PER_CHECK = 11
CALLS_PER_RECALLED_CHECK = 6
"""A check needs a call for each of its clips, unless the agent has had some of their transcripts."""
FEWEST_CHECKED = 3
SHRINKING_SHARE = 0.06
"""Of the budget, beyond the fewest. Other faults get only their repeat."""
HEAD_START = 1.3
"""Clips are made this much faster than calls, so that the last calls choose among all of them."""
MOST_PROBES = 10
"""Of whether the agent repeats itself. The repeats of faults come on top."""
MOST_BARREN_GENERATIONS = 3


class Scheduler:
    def __init__(
        self,
        cases: Mapping[str, Case],
        space: Space,
        strategy: Strategy,
        dangers: DangerModel | None,
        call_budget: CallBudget,
        has_full_window: bool,
    ) -> None:
        self._cases, self._space, self._strategy, self._has_full_window = cases, space, strategy, has_full_window
        self._call_budget, self._screening, self._memory = (
            call_budget,
            call_budget.screening,
            call_budget.screening.memory,
        )
        self.exploration = Exploration(strategy, call_budget, dangers, self._is_news)
        self.suspects: dict[tuple[str, str, str], Suspect] = {}
        self._probes = 0
        self._samples_again = False
        self._full_checks_left = max(FEWEST_CHECKED, round(SHRINKING_SHARE * call_budget.unplanned / self._check_cost))

    @property
    def _check_cost(self) -> int:
        return CALLS_PER_RECALLED_CHECK if self._memory.takes_text and not self._samples_again else CLIPS_PER_CHECK

    def spend(self, allowance: int, calls_held: int = 0, clips_held: int = 0) -> None:
        """Search until what is left would just check the faults in hand, check them, and go on with any change.

        At most `allowance` calls go on other things than the search. The calls held are left if anything has failed.
        """
        call_budget, barren = self._call_budget, 0
        while (left := call_budget.unplanned - calls_held * bool(self.suspects)) > 0:
            waiting, before = self._waiting(), (call_budget.unplanned, self._screening.clips)
            checking_left = max(0, allowance - calls_held - (call_budget.spent.total() - call_budget.spent["search"]))
            in_full = min(len(waiting), self._full_checks_left)
            reserve = min(len(waiting) + (self._check_cost - 1) * in_full, checking_left)
            if left > reserve and barren < MOST_BARREN_GENERATIONS:
                # Towards the end, half is held back each time for the faults that this generation may find.
                calls = min(GENERATION, -(-(left - reserve) // 2) if checking_left else left - reserve)
                may_check = bool(checking_left and (waiting or not barren))
                held = clips_held + CLIPS_PER_CHECK * self._full_checks_left * may_check
                self._search(
                    calls, left - reserve, self._screening.clips_left - min(held, self._screening.most_clips // 2)
                )
                barren = barren + 1 if before == (call_budget.unplanned, self._screening.clips) else 0
            elif reserve:
                self._check_some(waiting, min(left, checking_left))
            else:
                return

    def learn(self, answers: Sequence[Answer | None]) -> None:
        self.exploration.learn(answers)
        new = [answer.result for answer in answers if answer and answer.is_new]
        for spent, result in enumerate(new, len(self._call_budget.results) - len(new) + 1):
            if result.judged and result.recipe and result.repeat == 1 and result.failed and result.fair:
                self._note(result, spent)
        if self._memory.repeats_itself is False and not self._samples_again:
            self._samples_again = True
            self.exploration.sample_again()

    def _waiting(self) -> list[Suspect]:
        """Safe failures are checked only when there is little else."""
        ranked = sorted(self.suspects.values(), key=lambda suspect: suspect.best.rank)
        serious = sum(suspect.first.outcome not in SAFE_FAILURES for suspect in ranked)
        return [suspect for suspect in ranked[: max(serious, FEWEST_CHECKED)] if not suspect.checked]

    def _search(self, calls: int, calls_in_all: int, clips_in_all: int) -> None:
        clips = max(calls, round(HEAD_START * clips_in_all * calls / calls_in_all)) if self._strategy.screens else calls
        self.exploration.transcribe(min(clips, clips_in_all))
        self.learn(answers := self.exploration.call(calls))
        if self._strategy.skips_repeats and calls < calls_in_all:
            self._probe([answer for answer in answers if answer and answer.is_new])

    def _probe(self, answers: Sequence[Answer]) -> None:
        """Play one clip again, a failure if there is one, since that repeat would be wanted anyway."""
        trusted = [one for one in answers if self._memory.is_trusted(self._cases[one.request.case])]
        if trusted and self._probes < MOST_PROBES:
            self._probes += 1
            request = min(trusted, key=lambda one: one.result.rank).request
            self.learn(self._call_budget.answer([[replace(request, purpose="confirm", repeat=2)]]))

    def _check_some(self, waiting: list[Suspect], calls: int) -> None:
        """As many in full as leaves one call for each of the others, which is enough to see whether it repeats."""
        affordable = (calls - len(waiting)) // (self._check_cost - 1)
        if affordable < 1 and calls >= len(waiting) + self._check_cost // 2:
            affordable = 1
        affordable = min(
            affordable, CHECKED_AT_ONCE, self._full_checks_left, self._screening.clips_left // CLIPS_PER_CHECK
        )
        chosen = waiting[:affordable] if affordable > 0 else waiting[:calls]
        self._full_checks_left -= len(chosen) * (affordable > 0)
        for suspect in chosen:
            suspect.checked = True
        checks = [self._full_check(suspect) if affordable > 0 else repeat(suspect) for suspect in chosen]
        self._call_budget.in_step(checks, self.learn)

    def _full_check(self, suspect: Suspect) -> Steps:
        takes_text = self._memory.takes_text and self._cases[suspect.best.case].has_text
        was_played = self._call_budget.results.__contains__
        return check_fault(suspect, self._space, takes_text, self._has_full_window, was_played)

    def _is_news(self, result: Result) -> bool:
        """A fault that has shown only on harsher clips."""
        suspect = self.suspects.get((result.case, result.outcome, result.fault))
        return (
            result.failed and result.mild and result.outcome not in SAFE_FAILURES and not (suspect and suspect.mild_at)
        )

    def _note(self, result: Result, spent: int) -> None:
        suspect = self.suspects.setdefault((result.case, result.outcome, result.fault), Suspect(result, result, spent))
        if result.mild and suspect.mild_at is None:
            suspect.mild_at = spent
        if not suspect.checked and (not result.mild, result.rank) < (not suspect.best.mild, suspect.best.rank):
            suspect.best = result
