"""Fillers, false starts and pauses, placed in the spoken form of a text. Placement depends on the text alone."""

from itertools import groupby

from ..language.speech import Speech
from ..support.cache import draw
from .key_words import ENGLISH, bare, is_key_word, is_number, is_value

FILLERS = ENGLISH.fillers
SHORTEST_DIGIT_STRING = 3


def with_fillers(spoken: str, count: int, speech: Speech = ENGLISH) -> str:
    """With this many fillers. When there are fewer places than fillers, they come in a row."""
    words = spoken.split()
    if not count or not bare(spoken):
        return spoken
    inside = [at for at in range(1, len(words)) if _can_hesitate_before(words, at, speech)]
    places = sorted([0, *inside], key=lambda at: draw("filler", spoken, at))
    chosen = sorted(places[:count])
    for rank, at in reversed(list(enumerate(chosen))):
        # They alternate, because "uh, uh" means no.
        fillers = [f"{speech.fillers[(rank + turn) % 2]}," for turn in range(len(range(rank, count, len(chosen))))]
        if at and words[at - 1][-1].isalnum():
            words[at - 1] += ","
        words[at:at] = fillers
    return " ".join(words)


def _can_hesitate_before(words: list[str], at: int, speech: Speech) -> bool:
    previous = bare(words[at - 1]).lower()
    if not words[at - 1][-1].isalnum():
        return not (is_value(words, at - 1, speech) and is_value(words, at, speech))
    if previous in speech.like_digits and is_number(words[at], speech):
        return False
    # "a hundred and five", "March the third"
    joins_a_value = at > 1 and is_value(words, at - 2, speech) and (is_value(words, at, speech) or words[at] == "a")
    return bool(speech.before_hesitation.fullmatch(previous)) and not joins_a_value


def with_restart(spoken: str, count: int, speech: Speech = ENGLISH) -> str:
    """The first clause that can safely start twice does so, with up to this many words."""
    words = spoken.split()
    for start in range(len(words) if count else 0):
        if start and words[start - 1][-1] not in ",.?!;:":
            continue
        end = start
        while (
            end < min(start + count, len(words) - 1)
            and words[end][-1].isalpha()
            and not is_key_word(words, end, speech)
        ):
            end += 1
        while end > start and _misleads_as_a_last_word(words, end - 1, speech):
            end -= 1
        if end > start:
            return " ".join([*words[: end - 1], f"{words[end - 1]},", *words[start:]])
    return spoken


def _misleads_as_a_last_word(words: list[str], at: int, speech: Speech) -> bool:
    """In "I do, I do not" the false start says the opposite. Before a comma, "a" is a letter and "to" a digit."""
    word, following = bare(words[at]).lower(), bare(words[at + 1]).lower()
    return following == "not" or word == "a" or (word in speech.like_digits and is_number(following, speech))


def split_in_number(spoken: str, speech: Speech = ENGLISH) -> tuple[str, ...]:
    """The text on each side of a pause in its longest digit string, or the whole text if it has none."""
    words = spoken.split()
    runs = groupby(range(len(words)), key=lambda at: bare(words[at]).lower() in speech.digits)
    digits = max((list(run) for is_digit, run in runs if is_digit), key=len, default=[])
    if len(digits) < SHORTEST_DIGIT_STRING:
        return (spoken,)
    middle = digits[0] + len(digits) / 2
    # A caller who is reading a number out stops between its groups.
    cut = min(digits[1:], key=lambda at: (words[at - 1][-1].isalpha(), abs(at - middle)))
    return " ".join(words[:cut]).rstrip(",.") + ",", " ".join(words[cut:])
