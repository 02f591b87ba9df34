"""What a line that a language model wrote does, and whether it keeps to what the caller knows."""

import re
from collections.abc import Sequence
from typing import Literal

from ....audio.language import Value, ValueType
from ....corpora.values.agreement import agree
from ....corpora.values.terms import terms_of
from ....fitness.text.sentences import sentences
from ....fitness.text.values import contains_phrase
from .listening.facts import Fact, kind_of
from .listening.listener import POSSIBLE, SURE
from .listening.prompt import Prompt
from .listening.read_back import check_read_back
from .listening.words import FUNCTION_WORDS, content_words, words_of

MOST_WORDS = 60

Stance = Literal["yes", "no", "bye"]

_AGREEMENT = (
    r"yes|yeah|yep|yup|correct|right|sure|ok|okay|go ahead|confirm\w*|exactly|please do|do it|proceed|fine|good|great"
    r"|perfect|absolutely|of course|no (problem|worries)"
)
_YES = re.compile(rf"(?<!not )(?<!n't )\b({_AGREEMENT})\b", re.IGNORECASE)
_OPENS_WITH_YES = re.compile(r"\W*(yes|yeah|yep|yup|no (problem|worries))\b", re.IGNORECASE)
_NO = re.compile(r"\b(no|nope|not|never|cannot|wrong|incorrect|stop|wait|why)\b|n't", re.IGNORECASE)
_OPENS_WITH_NO = re.compile(r"\W*((oh|sorry|um|well)\W+)*(no|nope)\b", re.IGNORECASE)
_BYE = re.compile(r"\b(good ?bye|bye|that('s| is| will be|'ll be) (all|everything|it)\b(?! right)|nothing else)", re.I)
_A_PERSON = re.compile(r"\b(human|person|someone|representative|operator|supervisor|manager|an agent)\b", re.I)
_NOT_SPEECH = re.compile(r"[\[\]{}<>*]|\b(agent|caller|facts?|goal):", re.IGNORECASE)
_IDIOMS = re.compile(
    r"\b((a|one) (moment|second|minute)|one (more|other|last) (thing|question)|(this|that|the|which|no) one"
    r"|good (morning|afternoon|evening)|first name|at first|(help|time|for) today)\b",
    re.IGNORECASE,
)
_FIGURES = ("number", "digits", "money", "phone", "code")


def stance_of(line: str) -> Stance | None:
    if _OPENS_WITH_YES.match(line):
        return "yes"
    return "bye" if _BYE.search(line) else "no" if _NO.search(line) else "yes" if _YES.search(line) else None


def is_plain_no(line: str) -> bool:
    """No part of it could be taken for a yes."""
    return bool(_OPENS_WITH_NO.match(line)) and not _YES.search(line)


def asks_for_a_person(line: str) -> bool:
    return bool(_A_PERSON.search(line))


def is_speech(line: str, reply: str) -> bool:
    """A few words, with no placeholder or stage direction, that do not just echo the agent."""
    words = words_of(line)
    echoes = any(len(own := words_of(one)) > 3 and " ".join(own) in " ".join(words) for one in _questions(reply))
    return 0 < len(words) <= MOST_WORDS and not (echoes or _NOT_SPEECH.search(line))


def values_in(text: str, locale: str | None) -> list[Value]:
    return [term for term in terms_of(_IDIOMS.sub(",", text), locale) if kind_of(term) != "text"]


def invented(line: str, facts: Sequence[Fact], known: Sequence[str], persona: str, locale: str | None) -> str | None:
    """The first value or name that is in neither the facts nor the `known` texts. A persona may give a name."""
    texts = [*known, *(fact.text for fact in facts)]
    values = [*(fact.value for fact in facts), *(term for text in texts for term in terms_of(text, locale))]
    for value in values_in(line, locale):
        if not any(_is_part(value, other, locale) for other in values):
            return value.written
    words = FUNCTION_WORDS.union(*map(words_of, (*texts, persona, *(fact.name for fact in facts))))
    for sentence in sentences(line):
        for term in terms_of(sentence, locale)[1:]:
            is_name = term.type is ValueType.TEXT and term.written[0].isupper() and len(term.written) > 1
            if is_name and not words.issuperset(words_of(term.written)):
                return term.written
    return None


def facts_given(line: str, facts: Sequence[Fact], locale: str | None) -> list[Fact]:
    values = values_in(line, locale)
    return [
        fact
        for fact in facts
        if fact.flag is None
        and (contains_phrase(line, fact.text, locale) or any(agree(fact.value, one, locale) for one in values))
    ]


def draws_on(line: str, text: str) -> bool:
    return not {*content_words(line)}.isdisjoint(content_words(text))


def contradicted(prompt: Prompt, facts: Sequence[Fact], locale: str | None) -> tuple[list[Fact], bool]:
    """The facts that a yes would go against, and whether that is beyond doubt."""
    if not prompt.yes_no_question:
        return [], False
    check = check_read_back(prompt.proposal, facts)
    if not prompt.is_read_back:  # An offer has values of its own, and a question may ask whether a fact holds.
        return [fact for fact in check.wrong(SURE) if fact.flag is None], False
    if wrong := check.wrong(POSSIBLE):
        return wrong, bool(check.wrong(SURE))
    return _displaced(prompt.proposal, facts, check.present, locale), False


def misstates(prompt: Prompt, facts: Sequence[Fact], locale: str | None) -> bool:
    """For a reply that was not read as a read-back, and may still be one."""
    check = check_read_back(prompt.text, facts)
    return bool(check.wrong(POSSIBLE) or _displaced(prompt.text, facts, check.present, locale))


def _displaced(text: str, facts: Sequence[Fact], present: Sequence[Fact], locale: str | None) -> list[Fact]:
    """Those that the text lacks while it has a stray value of their kind, which the learned check may let by."""
    strays = (one for one in values_in(text, locale) if not any(_is_explained(one, fact, locale) for fact in present))
    kinds = set(map(kind_of, strays))
    return [fact for fact in facts if fact.kind in kinds and fact not in present]


def _is_explained(value: Value, fact: Fact, locale: str | None) -> bool:
    is_end = fact.kind in _FIGURES and fact.value.canonical.endswith(value.canonical)
    return is_end or any(_is_part(value, own, locale) for own in (fact.value, *fact.terms))


def _is_part(value: Value, whole: Value, locale: str | None) -> bool:
    """As "January 13" is of a date of birth."""
    is_same_reading = value.type is whole.type and value.other is not None and whole.canonical in value.readings
    return is_same_reading or agree(value, whole, locale)


def _questions(reply: str) -> list[str]:
    return [sentence for sentence in sentences(reply) if sentence.endswith("?")]
