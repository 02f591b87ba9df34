"""One phone call of the listening caller's: getting ready for it, and keeping each decision for the judge."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from .....audio.recipe import Recipe
from .....corpora.case import Case, Response
from .....fitness.caller_slips import Decision, Step
from .....fitness.rules import Rules
from .....fitness.transcript import Reply, Utterance
from ..protocol import HangUp, Heard
from .facts import facts_of
from .live import HeardOut, LiveCaller, LiveHeard, Told
from .words import content_words

HeardAgain = Callable[[int | None, str], str]
"""From an exchange's index, or None for the greeting, and the words to listen for."""

_ON_A_VALUE = ("confirm", "correct")


class PhoneCaller:
    def __init__(self, case: Case, recipe: Recipe | None, rules: Rules, heard_again: HeardAgain) -> None:
        self._caller, self._rules, self._heard_again = LiveCaller(case, recipe, rules), rules, heard_again
        self._facts = facts_of(case.facts, rules.values)
        self._turns = 0
        self.decisions: list[Decision] = []

    def next_line(self, heard: Heard) -> Utterance | HangUp:
        before, whole = self._caller.copy(), HeardOut(cast(LiveHeard, heard), self._rules)
        step = self._caller.next_line(whole)
        if said := whole.said:
            index = self._turns - 1 if self._turns else None
            gist = _gist(step)
            again = partial(self._heard_again, index, self._expected_words() if gist.move in _ON_A_VALUE else "")
            self.decisions.append(Decision(index, said.text, gist, partial(_step_on, before, said), again))
        self._turns += isinstance(step, Utterance) and not getattr(step.line, "is_backchannel", False)
        return step

    def likely_lines(self) -> Iterator[Utterance]:
        """Its answers to the usual questions. Working them out also loads every model that it listens with."""
        opened = self._caller.copy()
        opened.next_line(Told(Reply()))
        questions = [f"What is your {fact.label}?" for fact in self._facts]
        read_backs = [f"I have {fact.text}. Is that right?" for fact in self._facts[:1]]
        for text in (*questions, *read_backs, "Is there anything else I can help with?"):
            step = opened.copy().next_line(Told(Reply(text=text)))
            if isinstance(step, Utterance) and step.line.is_synthesised:
                yield step

    def _expected_words(self) -> str:
        """Names first, since they gain most and a long list is cut."""
        facts = sorted(self._facts, key=lambda fact: not fact.is_words)
        return " ".join(f"{(fact.typed or fact).text}." for fact in facts if fact.flag is None)


def _step_on(before: LiveCaller, said: Reply, text: str) -> Step:
    return _gist(before.copy().next_line(Told(said.model_copy(update={"text": text}))))


def _gist(step: Utterance | HangUp) -> Step:
    if isinstance(step, HangUp):
        return Step("give up" if step.gave_up else "hang up")
    if not isinstance(line := step.line, Response):
        return Step("answer", frozenset([step.name]))
    if line.facts or line.move not in ("answer", "repeat"):
        return Step(line.move, frozenset(line.facts))
    return Step(line.move, frozenset([line.keys] if line.keys else content_words(line.text)))
