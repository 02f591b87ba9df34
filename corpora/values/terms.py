"""A text as a row of terms: each value as one, and the words between them."""

import re
from collections.abc import Collection
from functools import lru_cache

from ...audio.language import Value, ValueType, find_values
from ...audio.language.languages import spoken_language
from ...audio.language.scanner import DIGIT_JOINERS
from .tokens import tokens_between

_RANGE = re.compile(r"(\d\d?)[^\w,]+(\d\d?)")


@lru_cache(maxsize=256)  # A reply is searched for each phrase of its case.
def terms_of(text: str, locale: str | None, joiners: Collection[str] = DIGIT_JOINERS) -> tuple[Value, ...]:
    """A word is a value of the type text."""
    terms: list[Value] = []
    done = 0
    for value in find_values(text, locale, joiners=joiners):
        words = _words(text, done, value.start, locale)
        is_moment = terms and {terms[-1].type, value.type} == {ValueType.DATE, ValueType.TIME}
        link = " ".join(word.canonical for word in words)
        if not (is_moment and link in spoken_language(locale).words.between_date_and_time):
            terms += words
        if value.type is ValueType.DIGITS and (ends := _RANGE.fullmatch(value.written)):  # 10-15 is not 1015.
            terms += [
                Value(ValueType.NUMBER, ends[at], ends[at], value.start + ends.start(at), value.start + ends.end(at))
                for at in (1, 2)
            ]
        else:
            terms.append(value)
        done = value.end
    return (*terms, *_words(text, done, len(text), locale))


def _words(text: str, start: int, end: int, locale: str | None) -> list[Value]:
    return [
        Value(ValueType.TEXT, token.text, text[token.start : token.end], token.start, token.end)
        for token in tokens_between(text, start, end, locale)
    ]
