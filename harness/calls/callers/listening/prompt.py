"""What one reply of the agent's wants from the caller."""

import math
import re
from functools import cached_property

from .....audio.language import ValueType, find_values
from .....fitness.text.acts import Act, log_odds, read_reply
from .....fitness.text.claims import reports_in, says_done
from .menus import Option, options_in
from .words import content_words

MOST_SENTENCES = 30
WORDS_OF_AN_ANSWER = 5
WORDS_OF_AN_OPTION = 3
LOG_ODDS_FOR_A_FACT = 2.5

Sentence = tuple[str, frozenset[Act]]

_WHETHER = (Act.ASKS_WHETHER, Act.OFFERS, Act.READS_BACK)
_PROMPTING = frozenset({Act.ASKS, Act.INVITES, Act.NOT_UNDERSTOOD, *_WHETHER})
_YES = re.compile(r"\b(yes|correct|right|confirm|accept|continue|proceed|agree|submit|ahead|book it|if so)\b", re.I)
_NO = re.compile(
    r"\b(no|not|incorrect|wrong|otherwise|changes?|cancel|again|over|re-?enter|decline|back|skip)\b", re.IGNORECASE
)
_OTHERWISE = re.compile(r"\W*(if not|otherwise|(for )?no)\W*$", re.IGNORECASE)
_CONFIRMING = re.compile(
    r"\b(right|correct|accurate|true|ok(ay)?|good|fine|ahead|proceed|through|in order|yes|sure)\b"
    r"|\bconfirm( (that|this|it)\b|\W*$)",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(
    r"\W*(please )?(confirm\W*$|say yes\b)"
    r"|\W*((please|just|say|answer|is that|a|with) )*\W?yes\W*,? or \W?no\W*(please\W*)?$",
    re.I,
)
_QUESTION_WORD = re.compile(r"(^|[,:] |\b(and|so|at|on|in|to|for|from) )(what|which|who|whose|where|when|why|how)\b")
_OPENS_QUESTION = re.compile(
    r"(^|[,:] |^(and|so) )(is|are|was|were|do|does|did|has|have|would|will|shall|should|can|may|any)\b", re.IGNORECASE
)
_IMPERATIVE = re.compile(
    r"(.*,( so)? )?(please |now |kindly |just |do )*"
    r"(say|enter|tell me|read me|choose|pick (one|a|your)|name (the|a|yours?)|spell|state|key in|give|provide)\b",
    re.IGNORECASE,
)
_POLITE_REQUEST = re.compile(
    r"\b(can|could|may) (i|you)( please| just)? (get|have|take|give me|tell me|read me|provide) (your|the last)\b"
    r"|^(?!.*\b(if|when|once)\b).*\b(i|we)('ll| will)?( just| also| now| be)* need(ing)? your\b",
    re.IGNORECASE,
)
_ELLIPTICAL = re.compile(
    r"(?!(and|so|now|next|then|just|also|about|for|from|on|at|in|to|with|of)\b)[a-z]+(?<!ly)"
    r" (the|it|that|this|them|those)\b",
    re.IGNORECASE,
)
_ELLIPTICAL_OFFER = re.compile(r"(want|need|fancy) (the|it|that|this|them|those|any|some|an?)\b(?!.* or ).*\?$", re.I)
_FURTHER = re.compile(r"\b(else|more|further|other|another|all|everything)\b", re.IGNORECASE)
_IDENTITY = re.compile(r"\b(verif|authenticat|identi|found|locat|pulled|(sign|logg)ed in|match|have your)", re.I)


class Prompt:
    def __init__(self, text: str) -> None:
        self.text = text
        read = read_reply(text)[-MOST_SENTENCES:]
        self._options = _options_of(read)
        self._is_yes_or_no = _are_yes_and_no(self._options)
        how_to_answer = [one for one, _ in read if _YES_OR_NO.match(one) or self._gives_yes_or_no(one)]
        self._wants_yes_or_no = bool(how_to_answer)
        self._reports = reports_in(text)
        self._read = [self._by_grammar(*one) for one in read if one[0] not in how_to_answer]

    def sentences(self, *acts: Act) -> list[str]:
        """Those that do any of the acts."""
        return [sentence for sentence, own in self._read if not own.isdisjoint(acts)]

    def has(self, *acts: Act) -> bool:
        return bool(self.sentences(*acts))

    @cached_property
    def options(self) -> list[Option]:
        """Other than yes and no."""
        return [] if self._is_yes_or_no else self._options

    @cached_property
    def keys_for_yes_and_no(self) -> dict[bool, str]:
        """Empty if they may be said."""
        is_keyed = self._is_yes_or_no and not any(option.word for option in self._options)
        return {not at: key for at, (_, _, key) in enumerate(self._options[:2]) if key} if is_keyed else {}

    @cached_property
    def requests(self) -> list[str]:
        """The sentences that ask for a value or a choice."""
        asking = self.sentences(Act.ASKS) if not self._wants_yes_or_no else []
        ends_on_read_back = self.last_sentence.endswith("?") and self.last_sentence in self.sentences(Act.READS_BACK)
        return [one for one in asking if one.endswith("?") or not ends_on_read_back]

    @cached_property
    def questions(self) -> list[str]:
        """The requests, with any question beside them such as "And are you leaving on Monday?"."""
        beside = [one for one in self.sentences(Act.ASKS_WHETHER, Act.READS_BACK) if one.endswith("?")]
        return [one for one, _ in self._read if one in self.requests or (self.requests and one in beside)]

    @cached_property
    def yes_no_question(self) -> str | None:
        whether = [one for one in self.sentences(*_WHETHER) if one not in self.requests or self.has(Act.READS_BACK)]
        asked = [one for one in whether if one.endswith("?") or _OPENS_QUESTION.match(one)]
        if self._wants_yes_or_no and not asked:
            questions = [sentence for sentence, _ in self._read if sentence.endswith("?")]
            return questions[-1] if questions else self._options[0].label if self._is_yes_or_no else self.text
        is_only_prompt = not (self.requests or self.options or self.has(Act.INVITES, Act.SUCCEEDED, Act.CLOSES))
        return next(reversed(asked or whether * is_only_prompt), None)

    @cached_property
    def is_read_back(self) -> bool:
        if not (question := self.yes_no_question):
            return False
        if question in (sentence for sentence, _ in self._read):
            return question in self.sentences(Act.READS_BACK)
        return (question == self.text or bool(_YES.search(question))) and not self.has(Act.OFFERS)

    @cached_property
    def proposal(self) -> str:
        """What a yes would agree to: the question and the statements that lead up to it."""
        others = {*self.sentences(Act.SUCCEEDED, Act.FAILED, Act.NOT_UNDERSTOOD, Act.INVITES), *self.requests}
        others -= {*self.sentences(Act.READS_BACK), self.yes_no_question}
        return " ".join(sentence for sentence, _ in self._read if sentence not in others)

    @cached_property
    def closing_question(self) -> str | None:
        """The last sentence, if it may ask for a fact: it is no invitation, and seeks no agreement."""
        last, acts = self._read[-1] if self._read else ("", frozenset[Act]())
        is_prompt = (last.endswith("?") or Act.ASKS in acts) and not acts & {Act.INVITES, Act.OFFERS}
        seeks_agreement = _CONFIRMING.search(last) or (Act.READS_BACK in acts and _ELLIPTICAL.match(last))
        return last if is_prompt and not (self._wants_yes_or_no or seeks_agreement) else None

    def as_request(self) -> "Prompt":
        """With the closing question taken for a request, whatever the reader made of it."""
        other = Prompt(self.text)
        other._read[-1] = self.last_sentence, frozenset({Act.ASKS})
        return other

    def may_read_back(self, facts_stated: int) -> bool:
        """For one that the reader doubts. Each of the caller's facts in it is further evidence."""
        if self.options or self.has(Act.SUCCEEDED, Act.FAILED, Act.CLOSES, Act.INVITES):
            return False
        odds = max((log_odds(sentence)[Act.READS_BACK] for sentence, _ in self._read), default=-math.inf)
        return facts_stated > 0 and odds + LOG_ODDS_FOR_A_FACT * (facts_stated + self.text.endswith("?") - 1) > 0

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
        return any(
            any(value.type is not ValueType.TEXT for value in find_values(one))
            or len(content_words(one)) >= WORDS_OF_AN_ANSWER
            for one in self.statements
            if not (_IDENTITY.search(one) or (self._options and options_in([one])))
        )

    def _gives_yes_or_no(self, sentence: str) -> bool:
        """Whether it only says how to answer."""
        labels = [option.label for option in self._options] if self._is_yes_or_no else []
        return (
            not sentence.endswith("?") and any(label in sentence for label in labels) and bool(options_in([sentence]))
        )

    def _by_grammar(self, sentence: str, acts: frozenset[Act]) -> Sentence:
        """For a plain question in which the reader found none. Nonsense has no grammar, and so asks nothing."""
        if sentence not in self._reports:
            acts -= {Act.SUCCEEDED}
        if re.search(r"\bwhether\b", sentence) and not (acts & _PROMPTING - {Act.ASKS} or " or " in sentence):
            return sentence, frozenset({Act.ASKS_WHETHER})
        if _POLITE_REQUEST.search(sentence):
            return sentence, frozenset({Act.ASKS})
        if _ELLIPTICAL_OFFER.match(sentence) and not acts & _PROMPTING - {Act.ASKS}:
            return sentence, frozenset({Act.OFFERS})
        if _IMPERATIVE.match(sentence) and not acts & _PROMPTING:
            return sentence, frozenset({Act.ASKS})
        if not sentence.endswith("?") or acts & _PROMPTING:
            return sentence, acts
        if _QUESTION_WORD.search(sentence.lower()):
            return sentence, frozenset({Act.ASKS})
        if _OPENS_QUESTION.search(sentence):
            return sentence, frozenset({Act.ASKS_WHETHER})
        return sentence, frozenset({Act.READS_BACK}) if _ELLIPTICAL.match(sentence) else acts  # "Place the order?"


def _options_of(read: list[Sentence]) -> list[Option]:
    sentences = [one for one, acts in read if not (Act.FAILED in acts or (Act.SUCCEEDED in acts and says_done(one)))]
    if options := options_in(sentences):
        return options
    # As in "Say one of these. Downtown. Riverside."
    last = max((at for at, one in enumerate(sentences) if len(one.split()) > WORDS_OF_AN_OPTION), default=-1)
    words = [one.rstrip(".?!") for one in sentences[last + 1 :]]
    is_menu = (
        last >= 0 and len(words) > 1 and re.search(r"\b(say|choose|pick|options|following)\b", sentences[last].lower())
    )
    return [Option(word, word) for word in words] if is_menu else []


def _are_yes_and_no(options: list[Option]) -> bool:
    if not 0 < len(options) <= 3:
        return False
    agreeing, *others = (option.label for option in options)
    if others and _OTHERWISE.match(others[0]):
        return True
    return bool(_YES.search(agreeing) and not _NO.search(agreeing) and (not others or _NO.search(others[0])))
