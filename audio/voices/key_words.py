"""The words that carry a value or a decision, which no way of speaking may blur, repeat or split."""

import re

from ..language.english.speaking import SPEECH as ENGLISH
from ..language.speech import Speech


def bare(word: str) -> str:
    """Without the punctuation around it."""
    return re.sub(r"^\W+|\W+$", "", word.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


def is_number(word: str, speech: Speech = ENGLISH) -> bool:
    """Whether it is part of a number or an amount."""
    return any(speech.number.fullmatch(part) for part in bare(word).lower().split("-"))


def is_negation(word: str, speech: Speech = ENGLISH) -> bool:
    return bool(speech.negation.fullmatch(bare(word).lower()))


def is_letter(words: list[str], at: int, speech: Speech = ENGLISH) -> bool:
    """Whether it is a spelled letter. "I" and "a" are letters only before punctuation or at the end."""
    word = bare(words[at])
    if len(word) != 1 or not word.isalpha():
        return False
    return word not in speech.one_letter_words or at == len(words) - 1 or not words[at][-1].isalpha()


def is_name(words: list[str], at: int) -> bool:
    """Whether it has a capital that its place in the sentence does not explain."""
    word = bare(words[at])
    if not word[:1].isupper() or word.partition("'")[0] == "I":
        return False
    if at and words[at - 1][-1] not in ".?!":
        return True
    following = words[at + 1] if at + 1 < len(words) else "I"
    return words[at][-1].isalpha() and following[0].isupper() and not re.match(r"I\b", following)


def is_value(words: list[str], at: int, speech: Speech = ENGLISH) -> bool:
    is_date = bool(speech.date.fullmatch(bare(words[at]).lower()))
    return is_number(words[at], speech) or is_date or is_letter(words, at, speech) or is_name(words, at)


def is_key_word(words: list[str], at: int, speech: Speech = ENGLISH) -> bool:
    is_decision = bool(speech.decision.fullmatch(bare(words[at]).lower()))
    return is_value(words, at, speech) or is_negation(words[at], speech) or is_decision
