"""The model's part in the probe's caller: it reads the questions that the rules cannot type."""

import re
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from ....corpora.specs.parts import as_money
from ....corpora.values.tokens import figures_in, tokens_of
from ....fitness.text.acts import QUESTIONS, Act, log_odds, read_reply
from ....fitness.text.values import contains_phrase
from ...llm.asking import Asker, transcript
from .probe import Step, Topics
from .questions import Question

MOST_WORDS = 15
TURNS_SHOWN = 4
LEAST_LOG_ODDS = -3
"""A sentence that is this likely to be a question, about one in twenty, is worth a request to the model."""

_TASK = (
    "You are the caller on a phone line. Say what the agent's last line asks for, and answer it in a few words. "
    "Use a fact if one fits, or else make up an ordinary answer. Never make up an ID or a code."
)
_IDENTIFIER = re.compile(r"\d{5,}")


class _Reading(BaseModel):
    asks_for: Literal["words", "number", "dollars", "yes or no", "nothing"]
    answer: str


class ModelCaller:
    def __init__(self, asker: Asker, facts: Mapping[str, str]) -> None:
        self._asker, self._facts = asker, facts
        self._topics = defaultdict[str, Topics](Topics)
        self._read: dict[tuple[str, str], Question | None] = {}
        self._lock = threading.Lock()

    def read(self, opener: str, steps: Sequence[Step], by_rules: Question | None) -> Question | None:
        """A topic is read once for each request, so that two calls differ only in the answer that was varied."""
        if (by_rules and by_rules.asks_for != "other") or _is_for_the_rules(steps[-1]):
            return by_rules
        if not (text := by_rules.text if by_rules else _possible_question(steps[-1].reply)):
            return None
        with self._lock:
            key = opener, self._topics[opener].of(Question("other", text))
            if key not in self._read:
                self._read[key] = self._ask(text, steps)
        question = self._read[key]
        return replace(question, text=text) if question and question.answer else by_rules

    def _ask(self, text: str, steps: Sequence[Step]) -> Question | None:
        facts = "; ".join(f"{name}: {value}" for name, value in self._facts.items()) or "none"
        shown = [steps[0], *steps[1:][-TURNS_SHOWN:]]
        known = f"Facts: {facts}\n{transcript((step.say, step.reply) for step in shown)}"
        return self._asker.ask("caller", _TASK, known, _Reading, lambda reading: self._typed(reading, text, known))

    def _typed(self, reading: _Reading, text: str, known: str) -> Question | None:
        """With no answer if nothing is asked, and None if the reading cannot be used."""
        answer = " ".join(reading.answer.split()).rstrip(".!? ")
        if reading.asks_for == "nothing":
            return Question("other", text)
        if not 0 < len(answer.split()) <= MOST_WORDS:
            return None
        if reading.asks_for == "yes or no":
            return Question("confirmation", text, ("yes", "no"), answer="yes")
        if fact := next((name for name, value in self._facts.items() if contains_phrase(answer, value)), None):
            return Question("fact", text, fact=fact, answer=self._facts[fact])
        if any(_IDENTIFIER.fullmatch(figure) for figure in figures_in(answer) - figures_in(known)):
            return None
        if reading.asks_for == "words":
            return Question("other", text, answer=answer)
        # The search for a limit starts from one whole number.
        match [token.text for token in tokens_of(answer) if token.is_number]:
            case [number] if number.isdecimal() and int(number) and reading.asks_for == "dollars":
                return Question("amount", text, answer=as_money(int(number)))
            case [number] if number.isdecimal() and int(number):
                return Question("number", text, answer=number)
        return None


def _is_for_the_rules(last: Step) -> bool:
    """A hand-off ends the call, and a question that follows a rejected answer is the same one again."""
    is_rejected = last.question.asks_for in ("fact", "digits") and last.stance != "positive"
    return is_rejected or last.stance in ("hands off", "lost")


def _possible_question(reply: str) -> str:
    """The sentences that may ask for something. An open question, such as "anything else?", does not."""
    said = (sentence for sentence, acts in read_reply(reply) if Act.INVITES not in acts)
    return " ".join(one for one in said if max(map(log_odds(one).__getitem__, QUESTIONS)) > LEAST_LOG_ODDS)
