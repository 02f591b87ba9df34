"""The probe's caller: a line for each of its listener's decisions, until it is asked for something again."""

import re
from collections import Counter
from typing import NamedTuple, cast

from .....audio.recipe import Recipe
from .....corpora.case import AFTERWARDS, CONFIRMATION, Case, Move, Response
from .....corpora.probing.scale import quantities_in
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
from .matching import as_asked, facts_in_opener, first_question

MOST_LINES = 30

_YES_AND_NO: dict[str, Move] = {"Yes.": "confirm", "No.": "decline"}
_DECLINES = re.compile(r"\b(no(?! problem)|not|never mind|stop)\b|n't\b", re.IGNORECASE)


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
        self._facts = [*(as_asked(one, case.asked_by) for one in facts_of(case.facts, rules.values)), *others]
        self._listener = self._listener_for(self._facts)
        self._is_over, self._read_back = False, ""
        self._correction: list[str] = []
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
        is_over = self._is_over or self._has_declined
        is_lost = does_not_understand(reply, self._rules)
        decision = None if is_over else self._listener.decide(prompt, is_lost)
        if not (decision or is_over) and is_lost and prompt.yes_no_question and self._is_still_to_agree:
            decision = Decision(Do.CONFIRM)
        if self._correction and not (decision and decision.kind is Do.CONFIRM and self._has_taken(prompt)):
            return HangUp()
        if decision and decision.kind is Do.GIVE_UP:
            return HangUp(self._give_up(decision.question))
        return (decision and self._carry_out(decision, prompt)) or self._afterwards()

    @property
    def _has_declined(self) -> bool:
        lines = self._case.instead.get(CONFIRMATION)
        is_a_no = bool(lines) and (lines[-1] == "No." or self._case.ending == "not accepted")
        return is_a_no and self._times[CONFIRMATION] == len(lines or ())

    @property
    def _is_still_to_agree(self) -> bool:
        return 0 < self._times[CONFIRMATION] < len(self._case.instead.get(CONFIRMATION, ()))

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
        words, self._read_back = own[times] if own else "Yes.", prompt.text
        self._correction = [value.written.lstrip("$£€") for value, _ in quantities_in(words)]
        return self._say(CONFIRMATION, self._yes_or_no(words, prompt, CONFIRMATION), words)

    def _has_taken(self, prompt: Prompt) -> bool:
        """A caller who has corrected a read-back agrees only to one with the new value."""
        new = [one for one in self._correction if not contains_phrase(self._read_back, one)]
        return any(contains_phrase(prompt.text, one) for one in new) and not prompt.has(Act.FAILED)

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
        move: Move = "decline" if fact.name in instead and "never mind" in words.lower() else "answer"
        line = Response(text="" if keys else words, keys=keys, move=move, facts=tuple(one.name for one in facts))
        return self._say(fact.name, line, words, {one.name: one.text for one in (fact, *others)})

    def _afterwards(self) -> Utterance | HangUp:
        if not (left := self._case.instead.get(AFTERWARDS, ())[self._times[AFTERWARDS] :]):
            return HangUp()
        self._is_over = left[0] != self._case.text
        if not self._is_over:  # The request is made anew, so its facts may be asked for again.
            self._listener = self._listener_for(self._facts)
            self._times = Counter({topic: self._times[topic] for topic in self._case.instead})
        return self._say(AFTERWARDS, Response(text=left[0], move="answer"), left[0])

    def _yes_or_no(self, words: str, prompt: Prompt, topic: str) -> Response:
        keys = prompt.keys_for_yes_and_no.get(words == "Yes.") if words in _YES_AND_NO else None
        move = _YES_AND_NO.get(words, "decline" if _DECLINES.search(words) else "answer")
        return Response(text="" if keys else words, keys=keys, move=move, facts=(topic,))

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
