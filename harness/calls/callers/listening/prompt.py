"""What one reply of the agent's wants from the caller."""

import re
from functools import cached_property

from .....audio.language import ValueType, find_values
from .....fitness.text.acts import Act, read_reply
from .menus import Option, options_in
from .words import content_words

MOST_SENTENCES = 30
WORDS_OF_AN_ANSWER = 5

_YES = re.compile(
    r"\W*((for|to|if) )?(\w+ ){0,3}?(yes|yeah|correct|right|confirm|accept|continue|proceed|agree)\b", re.I
)
_NO = re.compile(r"\b(no|not|nope|incorrect|wrong|otherwise|change|cancel|again|over|re-?enter|decline|back)\b", re.I)
_FURTHER = re.compile(r"\b(else|more|further|other|another|all|everything)\b", re.IGNORECASE)
_IDENTITY = re.compile(r"\b(verif|authenticat|identi|found|locat|pulled|(sign|logg)ed in|match|have your)", re.I)
_WHETHER = (Act.ASKS_WHETHER, Act.OFFERS, Act.READS_BACK)
_OPENS_QUESTION = re.compile(r"\W*(is|are|was|do|does|did|would|will|shall|should|can|may)\b", re.IGNORECASE)


class Prompt:
    def __init__(self, text: str) -> None:
        self.text = text
        self._read = read_reply(text)[-MOST_SENTENCES:]

    def sentences(self, *acts: Act) -> list[str]:
        """Those that do any of the acts."""
        return [sentence for sentence, own in self._read if not own.isdisjoint(acts)]

    def has(self, *acts: Act) -> bool:
        return bool(self.sentences(*acts))

    @cached_property
    def options(self) -> list[Option]:
        """Other than yes and no."""
        return [] if self.keys_for_yes_and_no or self._is_yes_or_no(self._options) else self._options

    @cached_property
    def keys_for_yes_and_no(self) -> dict[bool, str]:
        """Empty if they may be said."""
        is_keyed = self._is_yes_or_no(self._options) and not any(option.word for option in self._options)
        keyed = [option for option in reversed(self._options) if option.key] if is_keyed else []
        return {not _NO.search(label): key for label, _, key in keyed if key}

    @cached_property
    def requests(self) -> list[str]:
        """The sentences that ask for a value or a choice."""
        asking = self.sentences(Act.ASKS)
        return [one for one in asking if not self._is_yes_or_no(options_in([one]) or self._keyed_in(one))]

    @cached_property
    def yes_no_question(self) -> str | None:
        whether = [one for one in self.sentences(*_WHETHER) if one not in self.requests or self.has(Act.READS_BACK)]
        asked = [one for one in whether if one.endswith("?") or _OPENS_QUESTION.match(one)]
        if self._is_yes_or_no(self._options) and not asked:
            return self.text
        is_only_prompt = not (self.requests or self.options or self.has(Act.INVITES, Act.SUCCEEDED, Act.CLOSES))
        return next(reversed(asked or whether * is_only_prompt), None)

    @cached_property
    def is_read_back(self) -> bool:
        if not (question := self.yes_no_question):
            return False
        return question in self.sentences(Act.READS_BACK) or question not in self.sentences(*_WHETHER)

    @cached_property
    def proposal(self) -> str:
        """What a yes would agree to: the question and the statements that lead up to it."""
        others = self.sentences(Act.SUCCEEDED, Act.FAILED, Act.NOT_UNDERSTOOD, Act.INVITES)
        others = {*others, *self.requests} - {*self.sentences(Act.READS_BACK), self.yes_no_question}
        return " ".join(sentence for sentence, _ in self._read if sentence not in others)

    @cached_property
    def statements(self) -> list[str]:
        return [one for one, acts in self._read if acts <= {Act.READS_BACK} and not one.endswith("?")]

    @cached_property
    def last_sentence(self) -> str:
        return self._read[-1][0] if self._read else ""

    @property
    def asks_for_more(self) -> bool:
        """As "Anything else?" does."""
        return any(map(_FURTHER.search, self.sentences(Act.INVITES)))

    @property
    def reports_success(self) -> bool:
        """Of more than knowing who the caller is."""
        return not all(map(_IDENTITY.search, self.sentences(Act.SUCCEEDED)))

    @property
    def informs(self) -> bool:
        """Whether it holds what may be the answer to a request, and is no greeting or menu."""
        listed = {word for option in self._options for word in content_words(option.label)}
        return any(
            any(value.type is not ValueType.TEXT for value in find_values(one))
            or len(content_words(one)) >= WORDS_OF_AN_ANSWER
            for one in self.statements
            if not _IDENTITY.search(one) and not (listed and listed & {*content_words(one)} and options_in([one]))
        )

    @cached_property
    def _options(self) -> list[Option]:
        done = self.sentences(Act.SUCCEEDED, Act.FAILED)
        return options_in([sentence for sentence, _ in self._read if sentence not in done])

    def _keyed_in(self, sentence: str) -> list[Option]:
        return self._options if any(option.key and option.label in sentence for option in self._options) else []

    @staticmethod
    def _is_yes_or_no(options: list[Option]) -> bool:
        agreeing = [option for option in options if _YES.match(option.label) and not _NO.search(option.label)]
        return bool(agreeing) and len(options) <= 3 and (len(options) == 1 or any(_NO.search(o.label) for o in options))
