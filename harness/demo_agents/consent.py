"""Whether an answer to a read-back is a plain yes. Neither an embedding nor a keyword tells that from "maybe"."""

import re
from collections.abc import Iterable

from ...fitness.text.sentences import sentences
from .call import Question
from .definition import Definition, Role
from .slots import any_phrase, spoken, words


class ConsentCheck:
    def __init__(self, definition: Definition, keywords: Iterable[str] = ()) -> None:
        """`keywords` mean yes, beside the definition's examples."""
        self._definition, settings = definition, definition.understanding
        self._yes = re.compile(any_phrase([*_examples(definition, "affirm"), *keywords]))
        self._filler = re.compile(any_phrase(settings.fillers))
        self._hedge = re.compile(any_phrase(settings.hedges))
        self._objection = re.compile(
            any_phrase([*settings.negations, *_examples(definition, "deny", "cancel", "handoff")])
        )

    def is_given(self, text: str, question: Question) -> bool:
        """The caller's last word counts: a sentence that says only yes, and no doubt after it."""
        for sentence in reversed(sentences(text)):
            said = " ".join(words(sentence))
            rest = self._yes.sub("", said)
            if sentence.endswith("?") or self._hedge.search(said) or self._objection.search(rest):
                return False
            if rest != said and set(self._filler.sub("", rest).split()) <= self._read_back(question):
                return True
        return False

    def is_hedged(self, text: str) -> bool:
        return bool(self._hedge.search(" ".join(words(text))))

    def without_hedges(self, text: str) -> str:
        """So that "one moment" is not an amount."""
        return self._hedge.sub("", " ".join(words(text))) if self.is_hedged(text) else text

    def _read_back(self, question: Question) -> set[str]:
        """The words that a yes may echo, as in "Yes, pay fifty dollars"."""
        confirm = self._definition.intents[question.request or ""].confirm or ""
        values = [f"{value} {spoken(value, self._definition.slots[name])}" for name, value in question.known.items()]
        return set(words(" ".join([sentences(confirm)[0], *values])))


def _examples(definition: Definition, *roles: Role) -> list[str]:
    return [text for intent in definition.intents.values() if intent.role in roles for text in intent.examples]
