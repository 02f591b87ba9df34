"""demo-menu: keywords and keys in front of the same accounts and policies as demo-bank."""

import re
from pathlib import Path
from typing import Any

from ...corpora.readers.yaml_file import load_yaml
from ...corpora.specs.parts import Part
from .call import Meaning, Question
from .consent import ConsentCheck
from .definition import Definition
from .loading import parse_definition
from .slots import any_phrase, bare_value, find_values, words


class Grammar(Part):
    version: int
    keys: dict[str, Meaning]
    confirmation_keys: dict[str, str]
    keywords: dict[str, tuple[str, ...]]
    overrides: dict[str, Any]
    """The parts of demo-bank's definition that the menu words differently."""


class Menu:
    def __init__(self, definition: Definition, grammar: Grammar) -> None:
        self.definition = definition
        self._grammar = grammar
        self._intents = {" ".join(words(word)): name for name, listed in grammar.keywords.items() for word in listed}
        self._keyword = re.compile(any_phrase(self._intents))
        self._yes = definition.intent_for("affirm")
        self._consent = ConsentCheck(definition, grammar.keywords[self._yes or ""])

    def __call__(self, text: str, question: Question) -> Meaning:
        said = " ".join(words(text))
        key = said or text.strip()
        if question.slot and (answer := self._answer(text, key, question.slot)):
            return answer
        if question.confirming and key in self._grammar.confirmation_keys:
            return Meaning(self._grammar.confirmation_keys[key])
        option = self._grammar.keys.get(key)
        if option and (not question.request or self._steers(option.intent)):
            return option
        spotted = [self._intents[keyword] for keyword in self._keyword.findall(said)]
        if self._yes in spotted:
            if question.confirming and self._consent.is_given(text, question):
                return Meaning(self._yes)
            if question.confirming or self._consent.is_hedged(text):
                spotted = [intent for intent in spotted if intent != self._yes]
        if question.request:  # Inside a branch, only the commands that work everywhere are listened for.
            return Meaning(next(filter(self._steers, spotted), None))
        if intent := min(spotted, key=self._steers, default=None):
            return self._request(intent, text)
        return self._bare_digits(text)

    def _answer(self, text: str, key: str, name: str) -> Meaning | None:
        slot = self.definition.slots[name]
        numbered = {str(number): value for number, value in enumerate(slot.values, 1)}
        if slot.type == "amount":
            text = re.sub(r"(?<=\d)\*(?=\d)", ".", self._consent.without_hedges(text))
        values = {name: numbered[key]} if key in numbered else find_values(text, {name: slot}, name)
        return Meaning(None, values) if values and key != "0" else None

    def _request(self, intent: str, text: str) -> Meaning:
        """A keyword can carry one choice or digit string. Anything more is asked for, one prompt at a time."""
        slots = {name: self.definition.slots[name] for name in self.definition.intents[intent].slots}
        simple = len(slots) == 1 and all(slot.type in ("choice", "digits") for slot in slots.values())
        return Meaning(intent, find_values(text, slots) if simple else {})

    def _bare_digits(self, text: str) -> Meaning:
        for name, intent in self.definition.intents.items():
            if intent.bare and (slot := self.definition.slots[intent.slots[0]]).type == "digits":
                value = bare_value(text, slot, self.definition.understanding.fillers)
                if value is not None:
                    return Meaning(name, {intent.slots[0]: value})
        return Meaning()

    def _steers(self, intent: str | None) -> bool:
        return intent is not None and self.definition.intents[intent].role is not None


def load_menu(grammar_path: Path, definition_path: Path) -> Menu:
    grammar = Grammar.model_validate(load_yaml(grammar_path))
    return Menu(parse_definition(_overlay(load_yaml(definition_path), grammar.overrides), str(grammar_path)), grammar)


def _overlay(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return {**base, **{key: _overlay(base.get(key), change) for key, change in changes.items()}}
    return changes
