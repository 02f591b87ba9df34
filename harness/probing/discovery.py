"""Discovery: sharing a budget of conversations among the requests that the agent takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, cycle

from ...corpora.probing.statement import Statement
from ...fitness.ending import NOT_UNDERSTOOD
from ..calls.callers.listening.words import content_words
from ..calls.parallel import as_finished
from .calls import Call, Calls, Notes, Plan
from .contrast import Contrast, words_in
from .explorer import Explorer
from .mentions import offers_in
from .things import things_named

ASKING_FOR_THE_MENU = "What can you help me with?"
MOST_OFFERS = 12
FILLERS = ("Um.", "So.", "Well.")
"""A call is made again after each, to see whether the agent's words vary. They may depend on the caller's."""
MOST_SHARE, DEEPENING_SHARE = 0.7, 0.55
"""Of the budget: until each answer has been varied once, and then for the less likely places."""

Converse = Callable[[str, Plan, Notes, bool], tuple[Call, str | None]]
"""Makes a call under this name and adds to the notes, given whether the agent repeats itself word for word.

With the call comes any question that the caller could not answer.
"""


@dataclass
class Discovery:
    _converse: Converse
    _facts: Mapping[str, str]
    _budget: int
    _at_once: int

    def __post_init__(self) -> None:
        self._numbers, self._most = count(1), max(1, round(self._budget * MOST_SHARE))
        self._unanswered: dict[str, None] = {}
        self._things: tuple[str, ...] = ()
        self.contrast = Contrast(is_repeatable=False)
        self.explorers: list[Explorer] = []
        self.calls: list[Call] = []
        self.not_understood: list[str] = []
        self.is_cut_short = False
        """Whether the budget ran out before each answer had been varied once."""

    @property
    def statements(self) -> list[Statement]:
        return [statement for explorer in self.explorers for statement in explorer.statements]

    @property
    def unanswered(self) -> list[str]:
        given_up = (one for explorer in self.explorers for one in explorer.guesses.unanswered)
        return [*dict.fromkeys([*self._unanswered, *given_up])]

    def run(self, openers: Sequence[str]) -> None:
        self._things = things_named(openers)
        given = self._open(openers)
        self.not_understood = [call.plan.opener for call, _ in given if call.lines[0].reply and _is_lost(call)]
        longest = sorted(given, key=lambda one: -len(one[0].lines))
        repeats = [
            (call, again)
            for (call, notes), filler in zip(cycle(longest), FILLERS)
            for again in self._make([(Plan(f"{filler} {call.plan.opener}"), notes)])
        ]
        self.contrast.is_repeatable = all(_words(call) == _words(again) for call, again in repeats)
        menus = [call for call, _ in self._open([ASKING_FOR_THE_MENU])]
        listing = [call for call in self.calls if call in menus or not call.topics]
        offers = dict.fromkeys(one for call in listing for one in offers_in(call.lines[0].reply))
        asked = [{*content_words(opener)} for opener in openers]
        others = [one for one in offers if {*content_words(one)} not in asked]
        for call, notes in (*given, *self._open(others[:MOST_OFFERS])):
            known = [*(explorer.first for explorer in self.explorers), *menus]
            is_known = call.plan.opener not in openers and any(self.contrast.is_one_request(call, one) for one in known)
            if not (_is_lost(call) or is_known):
                self.explorers.append(Explorer(call, notes, self.contrast, self._facts))
        self._explore()

    def _open(self, openers: Sequence[str]) -> list[tuple[Call, Notes]]:
        wanted = [(Plan(opener), Notes(dict(self._facts), things=self._things)) for opener in openers]
        return [(call, notes) for (_, notes), call in zip(wanted, self._make(wanted), strict=False)]

    def _explore(self) -> None:
        """In rounds of one call a request, so that a small budget reaches them all. Deepening waits for the rest."""
        running: dict[Explorer, Calls] = {explorer: explorer.explore() for explorer in self.explorers}
        plans = {explorer: plan for explorer, calls in running.items() if (plan := next(calls, None))}
        while plans and len(self.calls) < self._most:
            turn = [explorer for explorer in plans if not explorer.is_deepening]
            turn = turn or list(plans)[: max(0, round(self._budget * DEEPENING_SHARE) - len(self.calls))]
            if not turn:
                return
            for explorer, call in zip(turn, self._make([(plans[one], one.notes) for one in turn]), strict=False):
                try:
                    plans[explorer] = running[explorer].send(call)
                except StopIteration:
                    del plans[explorer]
        self.is_cut_short |= not all(explorer.is_deepening for explorer in plans)

    def _make(self, wanted: Sequence[tuple[Plan, Notes]]) -> list[Call]:
        """As many as the budget allows."""
        self.is_cut_short |= len(self.calls) + len(wanted) > self._most
        named = {f"discovery-{next(self._numbers)}": one for one in wanted[: self._most - len(self.calls)]}

        def make(name: str) -> tuple[str, tuple[Call, str | None]]:
            return name, self._converse(name, *named[name], self.contrast.is_repeatable)

        made = dict(as_finished(make, list(named), self._at_once))
        self._unanswered |= {question: None for name in named if (question := made[name][1])}
        calls = [made[name][0] for name in named]
        self.calls += calls
        return calls


def _is_lost(call: Call) -> bool:
    return not call.lines[0].reply.strip() or (len(call.lines) == 1 and call.ending == NOT_UNDERSTOOD)


def _words(call: Call) -> list[frozenset[str]]:
    return [words_in(said.reply) for said in call.lines]
