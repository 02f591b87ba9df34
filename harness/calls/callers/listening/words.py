"""Words, and how near two texts are in meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ....llm.embeddings import Vectors, shared_embedder

_FUNCTION_WORDS = """
    a about all also am an and any are as at be been but by can could d did do does for from get give go got had has
    have he her his how i if in into is it its just know let like ll m may me my need no now of ok okay on or our
    please re s shall she should so some sure t tell thank thanks that the their them then there these they this to up
    us ve want was we were what when where which who will wish with would yes you your
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+")
_ENDING = re.compile(r"(?<=\w{3})(?<!s)(ing|ed|es|s|e)$")


def words_of(text: str) -> list[str]:
    """In lower case. A name such as `dateOfBirth` or `zip_code` is taken apart."""
    return [word.lower() for word in _WORD.findall(text)]


def content_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in FUNCTION_WORDS and not word.isdecimal()]


def stem(word: str) -> str:
    return "#" if word.isdecimal() else _ENDING.sub("", word)


def stems_of(text: str) -> list[str]:
    return [stem(word) for word in words_of(text)]


def ngrams_of(text: str) -> list[str]:
    stems = stems_of(text)
    return [*stems, *(f"{one} {other}" for one, other in zip(["^", *stems], [*stems, "$"], strict=True))]


def nearness(one: str, other: str) -> float:
    return float(vector_of(one) @ vector_of(other))


def best_matches(words: Sequence[str], others: Sequence[str]) -> list[float]:
    """For each word, its nearness to the nearest of the others. Never empty."""
    if not (words and others):
        return [0]
    ones, rivals = (np.array([vector_of(word) for word in side]) for side in (words, others))
    return (ones @ rivals.T).max(axis=1).tolist()


@lru_cache(maxsize=8192)  # An agent's few hundred words and phrases come back in every call.
def vector_of(text: str) -> Vectors:
    return shared_embedder()([text.lower()])[0]
