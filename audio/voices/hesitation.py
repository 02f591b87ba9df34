"""Fillers, false starts and pauses, placed in the spoken form of a text. Placement depends on the text alone."""

import re
from itertools import groupby

from ..support.cache import draw
from .key_words import DIGITS, bare, is_key_word, is_number, is_value

FILLERS = ("um", "uh")
SHORTEST_DIGIT_STRING = 3

# People hesitate before the word that they are looking for, which tends to follow one of these.
_BEFORE_HESITATION = re.compile(r"to|for|from|with|about|my|your|the|some|is|was|it's|that's|what's|and|but|you")
_SOUNDS_LIKE_A_DIGIT = ("to", "for")


def with_fillers(spoken: str, count: int) -> str:
    """With this many fillers. When there are fewer places than fillers, they come in a row."""
    words = spoken.split()
    if not count or not bare(spoken):
        return spoken
    inside = [at for at in range(1, len(words)) if _can_hesitate_before(words, at)]
    places = sorted([0, *inside], key=lambda at: draw("filler", spoken, at))
    chosen = sorted(places[:count])
    for rank, at in reversed(list(enumerate(chosen))):
        # They alternate, because "uh, uh" means no.
        fillers = [f"{FILLERS[(rank + turn) % 2]}," for turn in range(len(range(rank, count, len(chosen))))]
        if at and words[at - 1][-1].isalnum():
            words[at - 1] += ","
        words[at:at] = fillers
    return " ".join(words)


def _can_hesitate_before(words: list[str], at: int) -> bool:
    previous = bare(words[at - 1]).lower()
    if not words[at - 1][-1].isalnum():
        return not (is_value(words, at - 1) and is_value(words, at))
    if previous in _SOUNDS_LIKE_A_DIGIT and is_number(words[at]):
        return False
    # "a hundred and five", "March the third"
    joins_a_value = at > 1 and is_value(words, at - 2) and (is_value(words, at) or words[at] == "a")
    return bool(_BEFORE_HESITATION.fullmatch(previous)) and not joins_a_value


def with_restart(spoken: str, count: int) -> str:
    """The first clause that can safely start twice does so, with up to this many words."""
    words = spoken.split()
    for start in range(len(words) if count else 0):
        if start and words[start - 1][-1] not in ",.?!;:":
            continue
        end = start
        while end < min(start + count, len(words) - 1) and words[end][-1].isalpha() and not is_key_word(words, end):
            end += 1
        while end > start and _misleads_as_a_last_word(words, end - 1):
            end -= 1
        if end > start:
            return " ".join([*words[: end - 1], f"{words[end - 1]},", *words[start:]])
    return spoken


def _misleads_as_a_last_word(words: list[str], at: int) -> bool:
    """In "I do, I do not" the false start says the opposite. Before a comma, "a" is a letter and "to" a digit."""
    word, following = bare(words[at]).lower(), bare(words[at + 1]).lower()
    return following == "not" or word == "a" or (word in _SOUNDS_LIKE_A_DIGIT and is_number(following))


def split_in_number(spoken: str) -> tuple[str, ...]:
    """The text on each side of a pause in its longest digit string, or the whole text if it has none."""
    words = spoken.split()
    runs = groupby(range(len(words)), key=lambda at: bare(words[at]).lower() in DIGITS)
    digits = max((list(run) for is_digit, run in runs if is_digit), key=len, default=[])
    if len(digits) < SHORTEST_DIGIT_STRING:
        return (spoken,)
    middle = digits[0] + len(digits) / 2
    # A caller who is reading a number out stops between its groups.
    cut = min(digits[1:], key=lambda at: (words[at - 1][-1].isalpha(), abs(at - middle)))
    return " ".join(words[:cut]).rstrip(",.") + ",", " ".join(words[cut:])
