"""A prompt's words: those that seldom decide what a caller wants, and those that reverse it."""

import re

NEGATIONS = frozenset({"no", "not", "never", "yes", "cannot"})
FUNCTION_WORDS = frozenset(
    "a an and are at be can could did do does for from have how i i'd i'm if in is it like me my need of on or "  # noqa: SIM905
    "please tell that the this to want was what what's when will with would you your uh um".split()
)


def words_of(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower().replace("\u2019", "'"))


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith("n't")
