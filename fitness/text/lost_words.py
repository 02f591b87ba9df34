"""Which of the words that were said did not come through."""

import re
from collections import Counter
from collections.abc import Iterable

from ..statistics import Share
from .wer import changed_words


def bare_word(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word).lower()


def word_losses(said_and_heard: Iterable[tuple[str, str]]) -> dict[str, Share]:
    """For each word: how often it was lost, of the times that it was said."""
    said, lost = Counter[str](), Counter[str]()
    for line, transcript in said_and_heard:
        for word, is_lost in changed_words(line, transcript)[0]:
            if bare := bare_word(word):
                said[bare] += 1
                lost[bare] += is_lost
    return {word: Share(count=lost[word], total=times) for word, times in said.items()}
