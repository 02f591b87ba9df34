"""The probe's caller: a line for each of its listener's decisions, until it is asked for something again."""

import re
from collections import Counter
from typing import NamedTuple, cast

from .....audio.recipe import Recipe
from .....corpora.case import AFTERWARDS, CONFIRMATION, Case, Move, Response
from .....fitness.rules import Rules, does_not_understand, hands_off
from .....fitness.text.acts import Act
from .....fitness.text.values import contains_phrase
from .....fitness.transcript import Utterance
from ..listening.asked import name_asked
from ..listening.decision import Decision, Do
from ..listening.facts import Fact, facts_of
from ..listening.keypad import keys_for, wants_keys
from ..listening.live import HeardOut, LiveHeard
from ..listening.phrasing import Phrasing
from ..listening.prompt import Prompt
from ..protocol import Caller, HangUp, Heard
from ..script import Script
from .listener import ProbeListener
from .matching import facts_in_opener, first_question

MOST_LINES = 30

_YES_AND_NO: dict[str, Move] = {"Yes.": "confirm", "No.": "decline"}


class Answer(NamedTuple):
    words: str
    """Even if keys were pressed for them."""
    facts: dict[str, str]
    topic: str
    is_verbatim: bool


def probe_caller(case: Case, recipe: Recipe | None, rules: Rules) -> Caller | None:
    return ProbeCaller(case, recipe, rules) if case.ending else None


class ProbeCaller:
    def __init__(self, case: Case, recipe: Recipe | None, rules: Rules) -> None:
        self._case, self._rules, self._script = case, rules, Script(case, recipe, rules)
        self._in_opener = facts_in_opener(case.text)
        others = [fact for fact in self._in_opener if fact.name not in case.facts]
        self._listener = self._listener_for([*facts_of(case.facts, rules.values), *others])
        self._phrasing = Phrasing(case.id, ("terse",), recipe is not None, is_retry=False)
        self._times, self._said = Counter[str](), 0
        self.answers: dict[str, Answer] = {}
        """By the name of the line."""

    def _listener_for(self, facts: list[Fact]) -> ProbeListener:
        return ProbeListener(self._case.text, facts, self._case.asked_by)

    def next_line(self, heard: Heard) -> Utterance | HangUp:
        if self._said == (self._case.max_turns or MOST_LINES):
            return HangUp()
        self._said += 1
        if isinstance(step := self._script.next_line(heard), Utterance):
            return step
        reply = (HeardOut(cast(LiveHeard, heard), self._rules) if heard.is_live else heard).reply()
        prompt = first_question(reply.text)
        if hands_off(reply, self._rules) and (reply.transfer or not prompt.is_read_back):
            return HangUp()
        is_over = self._times[AFTERWARDS] > 0 or self._has_declined
        decision = None if is_over else self._listener.decide(prompt, does_not_understand(reply, self._rules))
        if decision and decision.kind is Do.GIVE_UP:
            return HangUp(self._give_up(decision.question))
        return (decision and self._carry_out(decision, prompt)) or self._afterwards()

    @property
    def _has_declined(self) -> bool:
        lines = self._case.instead.get(CONFIRMATION)
        is_a_no = bool(lines) and (lines[-1] == "No." or self._case.ending == "not accepted")
        return is_a_no and self._times[CONFIRMATION] == len(lines or ())

    def _give_up(self, question: str) -> str:
        return f'the caller has no fact that answers "{question}" Add one, such as "{name_asked(question)}: …"'

    def _carry_out(self, decision: Decision, prompt: Prompt) -> Utterance | None:
        """None where the caller has no more to say to this."""
        if decision.kind is Do.WAIT:
            return self._say("wait", Response(text="Okay.", move="wait"), "Okay.") if self._times["wait"] < 2 else None
        if decision.kind is Do.REQUEST:
            line = Response(text=self._case.text, move="repeat")
            return None if self._times["request"] else self._say("request", line, line.text)
        if decision.kind is Do.CONFIRM:
            return self._confirm(prompt)
        return self._give(list(decision.facts), prompt)

    def _confirm(self, prompt: Prompt) -> Utterance | None:
        times, own = self._times[CONFIRMATION], self._case.instead.get(CONFIRMATION)
        last = next(reversed(self.answers.values()), None)
        is_asked_again = last and last.topic == CONFIRMATION and prompt.has(Act.NOT_UNDERSTOOD, Act.FAILED)
        if (times >= len(own)) if own is not None else is_asked_again:
            return None
        words = own[times] if own else "Yes."
        return self._say(CONFIRMATION, self._yes_or_no(words, prompt, CONFIRMATION), words)

    def _give(self, facts: list[Fact], prompt: Prompt) -> Utterance | None:
        instead = self._case.instead
        # A wrong answer may send the agent back to the question before it.
        goes_on = any(0 < self._times[name] < len(lines) for name, lines in instead.items())
        refused = self._in_opener if prompt.has(Act.FAILED) else []
        if any(fact.name in instead and self._times[fact.name] >= len(instead[fact.name]) for fact in facts):
            return None
        if not (facts := [one for one in facts if goes_on or not (self._times[one.name] or one in refused)]):
            return None
        fact, *others = facts = sorted(facts, key=lambda one: one.name not in instead)
        if fact.name in instead:
            words = instead[fact.name][self._times[fact.name]]
            rest = [one for one in others if not contains_phrase(words, one.text, one.locale)]
            words += f" {self._phrasing.sentence(rest)}" if rest else ""
            bare = re.fullmatch(r"[$\d][\d,.]*\.", words)
            fact = fact.holding(words[:-1]) if bare else fact
            is_plain = bool(bare) or words.lower() == f"{fact.text.lower()}."
        else:
            words, is_plain = self._phrasing.answer(facts), not others
            words = words[0].upper() + words[1:]
        self._times.update(one.name for one in others)
        keys = _keys(fact, prompt) if is_plain else None
        line = Response(text="" if keys else words, keys=keys, move="answer", facts=tuple(one.name for one in facts))
        return self._say(fact.name, line, words, {one.name: one.text for one in (fact, *others)})

    def _afterwards(self) -> Utterance | HangUp:
        if not (left := self._case.instead.get(AFTERWARDS, ())[self._times[AFTERWARDS] :]):
            return HangUp()
        return self._say(AFTERWARDS, Response(text=left[0], move="answer"), left[0])

    def _yes_or_no(self, words: str, prompt: Prompt, topic: str) -> Response:
        keys = prompt.keys_for_yes_and_no.get(words == "Yes.") if words in _YES_AND_NO else None
        return Response(text="" if keys else words, keys=keys, move=_YES_AND_NO.get(words, "answer"), facts=(topic,))

    def _say(self, topic: str, line: Response, words: str, facts: dict[str, str] | None = None) -> Utterance:
        self._times[topic] += 1
        name = f"{re.sub(r'[^a-z0-9]+', '-', topic.lower())[:40].strip('-') or 'fact'}-{self._times[topic]}"
        name += f"-{self._said}" * (name in self.answers)
        self.answers[name] = Answer(words, facts or {}, topic, topic in self._case.instead)
        return Utterance(name, self._script.make_way(), line)


def _keys(fact: Fact, prompt: Prompt) -> str | None:
    if fact.flag is not None:
        return prompt.keys_for_yes_and_no.get(fact.flag)
    for option in prompt.options:
        if option.key and not option.word and contains_phrase(option.label, fact.text, fact.locale):
            return option.key
    return keys_for(fact, prompt.text) if wants_keys(prompt.text, is_retry=False) else None
