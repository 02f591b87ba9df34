"""The words of a language that the shared readers and comparisons look for. Like lexemes, they have no accents."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from .value import ValueType


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    weekdays: Mapping[str, int]
    """Monday is 0."""
    before_date: tuple[str, ...] = ()
    """Words that are part of any date that they open."""
    between_date_and_time: tuple[str, ...]
    article: tuple[str, ...]
    """Before an ordinal."""
    plus: str
    half: re.Pattern[str]
    and_a_half: re.Pattern[str]
    at_sign: str
    symbols: Mapping[str, str]
    """Of an email address. The first name of each is its usual one."""
    before_website: tuple[str, ...] = ()
    """They are no user's name, as in "visit us at example.com"."""
    spellings: Mapping[str, str]
    """One spelling for a sign or a word that has several."""
    currency_names: Mapping[str, str]
    one_letter_words: tuple[str, ...]
    yes: str
    no: str
    conjunction: str
    """Before the last item of a list."""
    one: str
    before_pronoun_one: re.Pattern[str]
    no_rank: tuple[str, ...]
    """Ordinals that are mostly other words, as in "just a second"."""
    counted: re.Pattern[str]
    """What follows a number that counts something."""
    about_money: re.Pattern[str]
    names_digits: re.Pattern[str]
    """The text before a string of digits, when it names one."""
    hinted_type: Callable[[str], ValueType | None]
    """What a slot's name says about its value."""
