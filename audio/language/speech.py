"""What a language gives for speech: its text as a caller says it, and the words that hesitation must spare."""

import re
from collections.abc import Callable
from dataclasses import dataclass

Rewriter = Callable[[str, str | None], str]
"""Of a text and a locale."""


@dataclass(frozen=True)
class Speech:
    spoken_form: Rewriter
    written_out: Rewriter
    """With its values, signs and abbreviations in words, as a recogniser may write them."""
    fillers: tuple[str, str]
    digits: frozenset[str]
    number: re.Pattern[str]
    """A word that is part of a number or an amount. Like the next four, it is matched in small letters."""
    date: re.Pattern[str]
    negation: re.Pattern[str]
    decision: re.Pattern[str]
    before_hesitation: re.Pattern[str]
    """People hesitate before the word that they are looking for, which tends to follow one of these."""
    one_letter_words: str
    like_digits: tuple[str, ...] = ()
    """Words that sound like a digit."""
