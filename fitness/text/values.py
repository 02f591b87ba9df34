"""What a sentence says of a value, and the other ways in which the judge compares words and values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ...audio.language import Value, ValueType, read_value
from ...corpora.values.agreement import agree
from ...corpora.values.comparison import INFERRED, MOMENT, ValueRules, as_text, same_value, unpacked
from ...corpora.values.terms import terms_of
from ...corpora.values.tokens import digits_for_words, normalise
from .phrases import contains_phrase, gives, reveals

__all__ = [
    "INFERRED",
    "Mention",
    "ValueRules",
    "contains_phrase",
    "digits_for_words",
    "mention_in",
    "normalise",
    "reveals",
    "same_value",
]


@dataclass(frozen=True)
class Mention:
    kind: Literal["same", "other", "none"]
    others: tuple[Value, ...] = ()
    """The values of the same type that were given in its place."""


def mention_in(sentence: str, expected: object, name: str = "", rules: ValueRules = INFERRED) -> Mention:
    """Whether a sentence gives the value, gives only others of its type, or gives none. Text is never "other"."""
    expected = unpacked(expected) if isinstance(expected, Mapping) else expected
    if expected is None or isinstance(expected, bool | list | tuple | Mapping):
        return Mention("none")
    text = as_text(expected)
    moment = MOMENT.fullmatch(text)
    locale = None if isinstance(expected, float) else rules.locale
    parts = [read_value(part) for part in moment.groups()] if moment else None
    parts = parts or [read_value(text, rules.slot_types.get(name), name=name, locale=locale)]
    mentions = [_mention(sentence, part, rules.locale) for part in parts]
    return min(mentions, key=lambda mention: ("other", "same", "none").index(mention.kind))


def _mention(sentence: str, wanted: Value, locale: str | None) -> Mention:
    terms = terms_of(sentence, locale)
    # "At 6:45" does not contradict 18:45, and "January 13" does not contradict a birth date.
    is_given = any(
        gives(sentence, term, wanted, locale)
        or (term.type is wanted.type and bool({*term.readings} & {*wanted.readings}) and bool(term.other))
        or (term.type is wanted.type is ValueType.DATE and agree(term, wanted))
        for term in terms
    )
    if is_given or (wanted.type is not ValueType.MONEY and contains_phrase(sentence, wanted.written, locale)):
        return Mention("same")
    others = tuple(term for term in terms if _is_rival(term, wanted))
    return Mention("other" if others else "none", others)


def _is_rival(term: Value, wanted: Value) -> bool:
    if wanted.type is ValueType.DIGITS:  # "Ending in 4821" gives no other account number.
        return term.type is wanted.type and len(term.canonical) == len(wanted.canonical)
    if wanted.type is ValueType.PHONE and term.type is ValueType.DIGITS:
        return len(term.canonical) >= 10
    if wanted.type is ValueType.NUMBER:
        return term.type is wanted.type and term.written.lower() != "one"  # "One moment"
    return term.type is wanted.type is not ValueType.TEXT
