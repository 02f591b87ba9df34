"""The intent of a caller's words: that of the example which they are, or else the one that they most resemble."""

from functools import cache
from pathlib import Path

from ...corpora.readers.yaml_file import load_yaml
from .classifier import Examples, fitted
from .definition import Definition
from .slots import words

SURE_YES, SURE_NO = 0.5, 0.35
"""Less is neither. A wrong yes costs far more than a wrong no."""
BEYOND_DOUBT = 0.75
"""For a yes or a no to no question, and for a yes with a negation in it, such as "no problem"."""


class IntentModel:
    def __init__(self, definition: Definition) -> None:
        settings = self._settings = definition.understanding
        self._yes, no = definition.intent_for("affirm"), definition.intent_for("deny")
        own: Examples = (
            *((text, name) for name, intent in definition.intents.items() for text in intent.examples),
            *((text, None) for text in settings.out_of_scope),
        )
        answers = tuple((text, name) for text, name in own if name and name in (self._yes, no))
        requests = tuple(example for example in own if example not in answers)
        self._known_answers = {example_key(text): name for text, name in answers}
        self._known_requests = {example_key(text): name for text, name in requests}
        self._answers = None
        if not settings.common_phrases:
            self._requests = fitted(settings.model, own, ())
            return
        common = _common(handoff=definition.intent_for("handoff"), off_topic=None)
        self._requests = fitted(settings.model, requests, common, leaves_out_clashes=True)
        if self._yes and no:
            common = _common(affirm=self._yes, deny=no, unsure=None, off_topic=None)
            self._answers = fitted(settings.model, answers, common)

    def known_answer(self, text: str) -> str | None:
        """The yes or the no of which these very words are an example."""
        return self._known_answers.get(example_key(text))

    def is_known_to_be_off_topic(self, text: str) -> bool:
        return self._known_requests.get(example_key(text), "") is None

    def classify(self, text: str, is_confirming: bool = False) -> tuple[str, float]:
        """The likeliest intent, and a confidence from 0 to 1. "Cancel it" is a no only after a read-back."""
        request, answer = self._known_requests.get(example_key(text)), self.known_answer(text)
        if known := (answer or request) if is_confirming else (request or answer):
            return known, 1
        name, confidence = self._requests(text)
        if self.is_known_to_be_off_topic(text):
            return name, 0
        if not self._answers:
            return name, confidence
        answer, surety = self._answers(text)
        if not is_confirming:  # A request to cancel or stop sounds like a no, but no request sounds like a yes.
            is_weak = confidence < (self._settings.switch_threshold if answer == self._yes else SURE_NO)
            return (answer, surety) if is_weak and surety >= BEYOND_DOUBT else (name, confidence)
        if confidence >= self._settings.switch_threshold and confidence > surety:
            return name, confidence
        if surety >= (SURE_YES if answer == self._yes else SURE_NO):
            return answer, surety
        return name, confidence


def example_key(text: str) -> tuple[str, ...]:
    """Case and punctuation make no difference, except that "Yes?" is not "Yes"."""
    return (*words(text), *"?" * text.rstrip().endswith("?"))


def _common(**intents: str | None) -> Examples:
    return tuple((text, intent) for kind, intent in intents.items() for text in _common_phrases()[kind])


@cache
def _common_phrases() -> dict[str, list[str]]:
    return load_yaml(Path(__file__).with_name("common_phrases.yaml"))
