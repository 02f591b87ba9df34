"""What a turn means, given the question that it answers: intents by embedding, values by type."""

import re

from ...corpora.specs.parts import Value
from ..llm.embeddings import Embedder
from .call import Meaning, Question
from .definition import Definition
from .intent_model import IntentModel
from .slots import any_phrase, bare_value, find_values, words


class Interpreter:
    def __init__(self, definition: Definition, embedder: Embedder) -> None:
        self._definition = definition
        self._settings = definition.understanding
        self._model = IntentModel(definition, embedder)

    def __call__(self, text: str, question: Question) -> Meaning:
        if not words(text):
            return Meaning()
        intent, confidence = self._classify(text)
        if intent is None or (question.confirming and intent == question.request):
            intent = self._opening_answer(text) or intent
        if question.request:
            values = self._values(text, question.request, question.slot)
            if values and self._is_answer(text, question, values, intent, confidence):
                return Meaning(intent if question.confirming and self._role(intent) == "deny" else None, values)
        # During a request, digits of the wrong length are a misheard answer, not some other kind of number.
        if intent is None or (question.request and self._definition.intents[intent].bare):
            return Meaning()
        return Meaning(intent, self._values(text, intent))

    def _is_answer(
        self, text: str, question: Question, values: dict[str, Value], intent: str | None, confidence: float
    ) -> bool:
        """Whether words that hold values for the pending request belong to it, or change the subject."""
        slots = [self._definition.slots[name] for name in values]
        if question.confirming and self._role(intent) == "affirm" and values.items() <= question.known.items():
            return False
        if question.slot in values and self._definition.slots[question.slot].type == "digits":
            return True
        if any(bare_value(text, slot, self._settings.fillers) is not None for slot in slots):
            return True
        if intent in (None, question.request) or self._role(intent) in ("affirm", "deny"):
            return True
        return confidence < self._settings.switch_threshold and self._role(intent) != "cancel"

    def _classify(self, text: str) -> tuple[str | None, float]:
        said = words(text)
        for name, intent in self._definition.intents.items():
            if intent.key and intent.key in (text.strip(), " ".join(said)):
                return name, 1
            if intent.bare and bare_value(text, self._definition.slots[intent.slots[0]], self._settings.fillers):
                return name, 1
        if not any(letter.isalpha() for word in said for letter in word):
            return None, 0
        name, confidence = self._model.classify(text)
        if confidence < self._settings.threshold:
            return None, confidence
        if self._is_negated(said, name):
            return self._definition.intent_for("deny"), confidence
        return name, confidence

    def _is_negated(self, said: list[str], intent: str) -> bool:
        """A negation counts unless it is part of one of the intent's own examples, as in "no problem"."""
        rest = re.sub(any_phrase(self._definition.intents[intent].examples), "", " ".join(said))
        if self._role(intent) == "affirm":
            return bool(re.search(any_phrase(self._settings.negations), rest))
        lead_in = any_phrase(self._settings.fillers + self._settings.negations)
        refusal = rf"(?:{lead_in} )*{any_phrase(self._settings.refusals)}"
        return bool(self._definition.intents[intent].confirm and re.match(refusal, rest))

    def _opening_answer(self, text: str) -> str | None:
        """The yes or no in "Yes, that's the one": a first clause that is exactly one of their examples."""
        opening = words(re.split(r"[,.!]", text)[0])
        for name, intent in self._definition.intents.items():
            if intent.role in ("affirm", "deny") and opening in map(words, intent.examples):
                return self._definition.intent_for("deny") if self._is_negated(words(text), name) else name
        return None

    def _values(self, text: str, intent: str, asked: str | None = None) -> dict[str, Value]:
        names = self._definition.intents[intent].slots
        if asked and asked not in names:  # Verification: its digits must not be taken for the request's amount.
            names = (asked,)
        return find_values(text, {name: self._definition.slots[name] for name in names}, asked, self._settings.fillers)

    def _role(self, intent: str | None) -> str | None:
        return self._definition.intents[intent].role if intent else None
