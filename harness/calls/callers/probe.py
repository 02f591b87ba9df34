"""The probe's caller: it opens with a request, and answers each question as its plan says or else plausibly."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ....corpora.case import Turn
from ....corpora.probing.statement import Said
from ....corpora.values.tokens import tokens_of
from ....fitness.rules import Rules
from ....fitness.text.reply_reading import Stance, stance_of
from ....fitness.transcript import Utterance
from ...llm.embeddings import similarity
from ...records.results import Result
from .protocol import HangUp, Heard
from .questions import Question, read_question, stems

MOST_TURNS = 14
SAME_TOPIC = 0.85
OPENER = "opener"

_USUAL = {"amount": "$40", "number": "2", "confirmation": "yes"}
_GUESSES = {
    r"\b(when|date|day)\b": "tomorrow",
    r"\bname\b": "Alex Morgan",
    r"\b(city|where|destination)\b": "Chicago",
    r"\baddress\b": "12 Main Street, Springfield",
    r"\btime\b": "3 pm",
    r"": "what are my options",
}


@dataclass(frozen=True)
class Step:
    question: Question
    topic: str
    """Equal for the questions of one request that ask for the same thing."""
    value: str | None
    say: str
    reply: str = ""
    stance: Stance = "positive"
    """The reply's, by the user's own `handoff_patterns` if there are any."""

    @property
    def said(self) -> Said:
        return Said(say=self.say, reply=self.reply, answers=self.question.asks_for, value=self.value)


Call = tuple[Step, ...]
Reread = Callable[[str, Sequence[Step], Question | None], Question | None]
"""A second reading of the last reply, given the opener, the call so far and what the rules made of it."""


@dataclass(frozen=True)
class Plan:
    opener: str
    answers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By topic, one for each time that it is asked. After those, the caller hangs up."""

    def answering(self, topic: str, *values: str) -> "Plan":
        return replace(self, answers={**self.answers, topic: values})


def plan_of(opener: str, call: Call) -> Plan:
    return Plan(opener, {step.topic: (step.value,) for step in call if step.value})


class Topics:
    """The questions that have been met in one request."""

    def __init__(self) -> None:
        self._known: dict[str, Question] = {}

    def of(self, question: Question) -> str:
        if question.fact:
            return question.fact
        wording = re.sub(r"[\d$][\d,.]*", "#", question.text)
        alike = [name for name, known in self._known.items() if known.asks_for == question.asks_for]
        for name, cosine in zip(alike, similarity(wording, alike), strict=True):
            has_same_options = question.asks_for == "choice" and {*question.options} == {*self._known[name].options}
            if cosine >= SAME_TOPIC or has_same_options:
                return name
        self._known[wording] = question
        return wording


class ProbeCaller:
    def __init__(
        self, plan: Plan, facts: Mapping[str, str], topics: Topics, rules: Rules, reread: Reread | None = None
    ) -> None:
        self._plan, self._facts, self._topics = plan, facts, topics
        self._rules, self._reread = rules, reread
        self._asked = Counter[str]()
        self.steps: list[Step] = []
        self.stuck_on: Question | None = None
        """A question that was asked again after the caller's last answer to it."""

    def next_line(self, heard: Heard) -> Utterance | HangUp:
        if not (step := self._answer(heard.reply().text) if self.steps else self._opening()):
            return HangUp()
        self.steps.append(step)
        return Utterance(f"turn{len(self.steps)}", len(self.steps) - 1, Turn(text=step.say))

    def follows(self, earlier: Result) -> bool:
        """Learn from a recorded call as from a new one. If it would now go otherwise, be ready to make it afresh."""
        step = self._opening()
        for turn in earlier.turns:
            if not step or step.say != turn.text:
                break
            self.steps.append(step)
            step = None if turn.reply is None else self._answer(turn.reply)
        if not step and len(self.steps) == len(earlier.turns):
            return True
        self.steps, self.stuck_on, self._asked = [], None, Counter[str]()
        return False

    def _answer(self, reply: str) -> Step | None:
        stance = stance_of(reply, self._rules.handoff_patterns)
        self.steps[-1] = last = replace(self.steps[-1], reply=reply, stance=stance)
        question = read_question(reply, self._facts)
        if self._reread:
            question = self._reread(self._plan.opener, self.steps, question)
        if not question or stance == "hands off" or len(self.steps) >= MOST_TURNS:
            return None
        if len(self.steps) == 1 and stance == "lost":
            return None
        question, topic = (last.question, last.topic) if _asks_again(question, last) else (question, None)
        topic = topic or self._topics.of(question)
        values = self._plan.answers.get(topic) or (self._usual(question),)
        if self._asked[topic] >= len(values):
            self.stuck_on = question
            return None
        value = values[self._asked[topic]]
        self._asked[topic] += 1
        return Step(question, topic, value, f"{value[0].upper()}{value[1:]}.")

    def _opening(self) -> Step:
        """A request that holds one quantity can be varied like an answer."""
        opener = self._plan.opener
        quantities = [token for token in tokens_of(opener) if token.is_number]
        written = [opener[token.start : token.end] for token in quantities]
        if len(written) != 1 or not re.fullmatch(r"\$?\d{1,3}(,\d{3})?|\$\d+", written[0]):
            return Step(Question("request", ""), OPENER, None, opener)
        (value, *_), token = self._plan.answers.get(OPENER, written), quantities[0]
        question = Question("amount" if value.startswith("$") else "number", opener)
        return Step(question, OPENER, value, opener[: token.start] + value + opener[token.end :])

    def _usual(self, question: Question) -> str:
        if question.answer:
            return question.answer
        if question.fact:
            return self._facts[question.fact]
        if question.asks_for == "choice":
            known = (
                option for option in question.options for fact in self._facts.values() if stems(fact) & stems(option)
            )
            return next(known, question.options[0])
        if question.asks_for == "digits":
            lengths = [int(one.text) for one in tokens_of(question.text.replace("-", " ")) if one.text.isdecimal()]
            length = next((length for length in lengths if 3 <= length <= 16), None)
            unused = (value for name, value in self._facts.items() if value.isdecimal() and not self._asked[name])
            return next((value for value in unused if length in (None, len(value))), ("5273" * 4)[: length or 6])
        guesses = (guess for pattern, guess in _GUESSES.items() if re.search(pattern, question.text, re.IGNORECASE))
        return _USUAL.get(question.asks_for) or next(guesses)


def _asks_again(question: Question, last: Step) -> bool:
    """In other words than before, or in none but "try again"."""
    if last.topic == OPENER or last.stance == "positive":
        return False
    if last.question.asks_for in ("fact", "digits"):
        return question.asks_for in ("digits", "other") or question.fact == last.question.fact is not None
    return last.stance == "lost" and question.asks_for in (last.question.asks_for, "other")
