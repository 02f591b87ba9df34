"""What a turn means, given the question that it answers: intents by embedding, values by type."""

import re
from collections.abc import Iterable

from ...corpora.specs.parts import Value
from ...fitness.text.sentences import sentences
from .call import Meaning, Question
from .consent import ConsentCheck
from .definition import Definition
from .intent_model import BEYOND_DOUBT, IntentModel
from .slots import any_phrase, bare_value, clauses, cued_digits, find_values, framed_value, words

MOST_SENTENCES = 4


class Interpreter:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._settings = definition.understanding
        self._model = IntentModel(definition)
        self._consent = ConsentCheck(definition)

    def __call__(self, text: str, question: Question) -> Meaning:
        if question.confirming and (answer := self._model.known_answer(text)):
            return Meaning(answer)
        if question.slot and (value := framed_value(text, self._definition.slots[question.slot])) is not None:
            return Meaning(None, {question.slot: value})
        is_strict = question.confirming and self._definition.policies.needs_plain_yes
        if is_strict and self._consent.is_given(text, question):
            return Meaning(self._definition.intent_for("affirm"))
        meaning = self._with_secret(text, question)
        role = self._role(meaning.intent)
        if role == "affirm" and (self._consent.is_hedged(text) or (is_strict and text.strip() != self._key(meaning))):
            return Meaning()
        is_hesitating = role in ("deny", "cancel") and not meaning.values and self._consent.is_hedged(text)
        if question.request and is_hesitating and not self._has_example(text, meaning.intent):
            return Meaning()
        return meaning

    def _with_secret(self, text: str, question: Question) -> Meaning:
        """Digits that verify the caller may come unasked, and must not be taken for the request's amount."""
        check = self._definition.policies.verification
        if not (check and (cued := cued_digits(text, self._definition.slots[check.slot], self._settings.fillers))):
            return self._meaning(text, question)
        secret, rest = cued
        meaning = self._meaning(rest, question)
        if not (meaning.intent or question.request):
            return self._meaning(text, question)
        if question.slot == check.slot and self._role(meaning.intent) != "handoff":
            return Meaning(None, {**meaning.values, check.slot: secret})
        return Meaning(meaning.intent, {**meaning.values, check.slot: secret})

    def _meaning(self, text: str, question: Question) -> Meaning:
        if not words(text):
            return Meaning()
        intent, confidence = self._classify_request(text, question.confirming)
        if intent is None and not question.request and self._model.is_known_to_be_off_topic(text):
            return Meaning()
        if intent is None or (question.confirming and intent == question.request):
            intent = self._opening_answer(text) or intent
        if question.request:
            values = self._values(text, question.request, question)
            if values and self._is_answer(text, question, values, intent, confidence):
                return Meaning(intent if question.confirming and self._role(intent) == "deny" else None, values)
        # During a request, digits of the wrong length are a misheard answer, not some other kind of number.
        if intent is None or (question.request and self._definition.intents[intent].bare):
            return Meaning()
        return Meaning(intent, self._values(text, intent, Question()))

    def _is_answer(
        self, text: str, question: Question, values: dict[str, Value], intent: str | None, confidence: float
    ) -> bool:
        """Whether words that hold values for the pending request belong to it, or change the subject."""
        if question.confirming and self._role(intent) == "affirm" and values.items() <= question.known.items():
            return False
        if question.slot in values and self._definition.slots[question.slot].type == "digits":
            return True
        if any(self._only_states(part, values) for part in (text, *clauses(text))):
            return True
        if intent in (None, question.request) or self._role(intent) in ("affirm", "deny"):
            return True
        return confidence < self._settings.switch_threshold and self._role(intent) != "cancel"

    def _only_states(self, text: str, names: Iterable[str]) -> bool:
        """Such as "$40" and "the amount is $40"."""
        return any(
            bare_value(text, self._definition.slots[name], [*self._settings.fillers, *name.split("_")]) is not None
            for name in names
        )

    def _classify_request(self, text: str, is_confirming: bool) -> tuple[str | None, float]:
        """Small talk or a list of details can drown a request, which its own sentence still shows."""
        intent, confidence = self._classify(text, is_confirming)
        is_drowned = self._definition.intents[intent].bare if intent else not self._model.is_known_to_be_off_topic(text)
        if len(parts := sentences(text)) > 1 and is_drowned:
            for name, surety in map(self._classify, parts[:MOST_SENTENCES]):
                if name and self._definition.intents[name].tool and surety >= self._settings.switch_threshold:
                    return name, surety
        return intent, confidence

    def _classify(self, text: str, is_confirming: bool = False) -> tuple[str | None, float]:
        said = words(text)
        for name, intent in self._definition.intents.items():
            if intent.key and intent.key in (text.strip(), " ".join(said)):
                return name, 1
            if intent.bare and bare_value(text, self._definition.slots[intent.slots[0]], self._settings.fillers):
                return name, 1
        if not any(letter.isalpha() for word in said for letter in word):
            return None, 0
        name, confidence = self._model.classify(text, is_confirming)
        if confidence < self._settings.threshold:
            return None, confidence
        is_sure = self._settings.common_phrases and self._role(name) == "affirm" and confidence >= BEYOND_DOUBT
        if self._is_negated(said, name) and not is_sure:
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

    def _values(self, text: str, intent: str, question: Question) -> dict[str, Value]:
        names, asked, fillers = self._definition.intents[intent].slots, question.slot, self._settings.fillers
        slots = {
            name: slot
            for name in names
            if not (slot := self._definition.slots[name]).only_when_asked or name == asked or question.confirming
        }
        if asked and asked not in names:  # Verification: its digits must not be taken for the request's amount.
            money = {name: slot for name, slot in slots.items() if slot.type == "amount"}
            amounts = find_values(" ".join(word for word in words(text) if word.startswith("$")), money)
            secret = find_values(text, {asked: self._definition.slots[asked]}, asked, fillers)
            return amounts | secret if secret or any(self._names(text, name) for name in amounts) else {}
        is_text = asked is not None and slots[asked].type == "text"
        return find_values(text if is_text else self._consent.without_hedges(text), slots, asked, fillers)

    def _names(self, text: str, slot: str) -> bool:
        return set(slot.split("_")) <= set(words(text))

    def _has_example(self, text: str, intent: str | None) -> bool:
        """Whether some clause is exactly one of the intent's examples."""
        examples = [words(example) for example in self._definition.intents[intent or ""].examples]
        return any(words(part) in examples for part in (text, *clauses(text)))

    def _key(self, meaning: Meaning) -> str | None:
        return self._definition.intents[meaning.intent or ""].key

    def _role(self, intent: str | None) -> str | None:
        return self._definition.intents[intent].role if intent else None
