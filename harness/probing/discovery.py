"""Discovery: sharing a budget of conversations among the requests that the agent takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from ...corpora.probing.statement import Statement
from ...fitness.rules import Rules
from ..calls.callers.probe import Call, Plan, ProbeCaller, Reread, Topics
from ..calls.callers.questions import offers_in
from ..calls.parallel import as_finished
from .contrast import Contrast
from .explorer import Calls, Explorer

ASKING_FOR_THE_MENU = "What can you help me with?"
MOST_OFFERS = 12

Converse = Callable[[str, ProbeCaller], None]
"""Makes one call under this name."""


@dataclass
class Discovery:
    _converse: Converse
    _facts: Mapping[str, str]
    _rules: Rules
    _budget: int
    _at_once: int
    _reread: Reread | None

    def __post_init__(self) -> None:
        self._numbers = count(1)
        self.explorers: list[Explorer] = []
        self.calls: list[Call] = []
        self.unanswered: dict[str, None] = {}
        self.not_understood: list[str] = []
        self.is_cut_short = False
        """Whether the budget ran out with calls still to make."""

    @property
    def statements(self) -> list[Statement]:
        return [statement for explorer in self.explorers for statement in explorer.statements]

    def run(self, openers: Sequence[str]) -> None:
        firsts = self._open([*openers, openers[0], ASKING_FOR_THE_MENU])
        given, again = firsts[: len(openers)], firsts[len(openers) : len(openers) + 1]
        contrast = Contrast(is_repeatable=bool(again) and again[0][1] == given[0][1])
        self.not_understood = [opener for opener, call, _ in given if call[0].reply and _is_lost(call)]
        offers = dict.fromkeys(offer for call in self.calls for step in call for offer in offers_in(step.reply))
        menus = [call for opener, call, _ in firsts if opener == ASKING_FOR_THE_MENU]
        for opener, call, topics in (*given, *self._open([one for one in offers if one not in openers][:MOST_OFFERS])):
            known = [*(explorer.first for explorer in self.explorers), *menus]
            is_known = any(len(call) == len(one) and contrast.parting(call, one, 0) is None for one in known)
            if not (_is_lost(call) or (is_known and opener not in openers)):
                self.explorers.append(Explorer(opener, call, topics, contrast))
        self._explore()

    def _open(self, openers: Sequence[str]) -> list[tuple[str, Call, Topics]]:
        wanted = [(Plan(opener), Topics()) for opener in openers]
        return [(plan.opener, call, topics) for (plan, topics), call in zip(wanted, self._make(wanted), strict=False)]

    def _explore(self) -> None:
        """In rounds of one call a request, so that a small budget reaches them all."""
        running: dict[Explorer, Calls] = {explorer: explorer.explore() for explorer in self.explorers}
        plans = {explorer: plan for explorer, calls in running.items() if (plan := next(calls, None))}
        try:
            while plans and len(self.calls) < self._budget:
                made = self._make([(plan, explorer.topics) for explorer, plan in plans.items()])
                for explorer, call in zip(list(plans), made, strict=False):
                    try:
                        plans[explorer] = running[explorer].send(call)
                    except StopIteration:
                        del plans[explorer]
            self.is_cut_short |= bool(plans)
        finally:
            for calls in running.values():
                calls.close()

    def _make(self, wanted: Sequence[tuple[Plan, Topics]]) -> list[Call]:
        """As many as the budget allows."""
        self.is_cut_short |= len(self.calls) + len(wanted) > self._budget
        callers = {
            f"discovery-{next(self._numbers)}": ProbeCaller(plan, self._facts, topics, self._rules, self._reread)
            for plan, topics in wanted[: self._budget - len(self.calls)]
        }
        list(as_finished(lambda name: self._converse(name, callers[name]), list(callers), self._at_once))
        for caller, (plan, _) in zip(callers.values(), wanted, strict=False):
            question = caller.stuck_on
            if (
                question
                and question.asks_for in ("fact", "digits", "other")
                and caller.steps[-1].topic not in plan.answers
            ):
                self.unanswered[question.text] = None
        calls = [tuple(caller.steps) for caller in callers.values()]
        self.calls += calls
        return calls


def _is_lost(call: Call) -> bool:
    return not call[0].reply or call[0].stance == "lost"
