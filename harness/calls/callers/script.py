"""The caller who says what the case has written."""

import re
from collections import Counter
from collections.abc import Callable

from ....audio.recipe import Recipe
from ....corpora.case import AnswerRule, Case, answer_name, repetition_name
from ....fitness.rules import Rules, hands_off, reprompts
from ....fitness.transcript import Utterance
from .protocol import HangUp, Heard


class Script:
    def __init__(self, case: Case, recipe: Recipe | None, rules: Rules) -> None:
        self._case, self._rules, self._lines = case, rules, case.possible_lines
        self._answers_used = Counter[int]()
        self._scripted, self._turn, self._said, self._name, self._repetitions = 0, -1, 0, "", 0

    def next_line(self, heard: Heard) -> Utterance | HangUp:
        """An answer rule that matches, else a repetition, else the next turn.

        A turn that is said over the agent cannot wait for its reply. Turn by turn, a barge-in waits and a backchannel
        is left out.
        """
        if self._said == self._case.max_turns:
            return HangUp()
        upcoming = next(iter(self._case.turns[self._scripted :]), None)
        if upcoming and upcoming.is_backchannel:
            self._scripted += 1
            return Utterance(f"turn{self._scripted}", self._turn, upcoming) if heard.is_live else self.next_line(heard)
        listens = self._said and not (heard.is_live and upcoming and upcoming.barge_in_seconds is not None)
        self._said += 1
        if listens and (answer := self.answer(lambda rule: re.search(rule.when, heard.reply().text, re.IGNORECASE))):
            return answer
        if listens and self._is_asked_again(heard):
            self._repetitions += 1
        elif upcoming:
            self._turn, self._scripted = self._scripted, self._scripted + 1
            self._name, self._repetitions = f"turn{self._scripted}", 0
        else:
            return HangUp()
        name = repetition_name(self._name, self._repetitions) if self._repetitions else self._name
        return Utterance(name, self._turn, self._lines[name])

    def make_way(self) -> int:
        """For a line of someone else's, which is not the script's to repeat. Gives the turn that it follows."""
        self._name = ""
        return self._turn

    def answer(self, fits: Callable[[AnswerRule], object]) -> Utterance | None:
        """By the first rule that fits and is not used up."""
        for number, rule in enumerate(self._case.answers, 1):
            if self._answers_used[number] < rule.times and fits(rule):
                self._answers_used[number] += 1
                self._name, self._repetitions = answer_name(number, self._answers_used[number]), 0
                return Utterance(self._name, self._turn, self._lines[self._name])
        return None

    def _is_asked_again(self, heard: Heard) -> bool:
        can_repeat = repetition_name(self._name, self._repetitions + 1) in self._lines
        return can_repeat and reprompts(reply := heard.reply(), self._rules) and not hands_off(reply, self._rules)
