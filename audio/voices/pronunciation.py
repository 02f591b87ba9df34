"""Applies an accent and mumbling to a text's phonemes, sparing its key words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from ..effects import ACCENTS
from ..support.errors import BadlineError, suggest
from .accents import accented
from .hesitation import FILLERS
from .key_words import bare, is_key_word, is_letter
from .mumbling import mumbled

_PHONEME_WORD = re.compile(r"[^\s,.?!;:]+")

Phonemiser = Callable[[str], list[str]]
"""From a text to the phonemes of each of its sentences."""


@dataclass(frozen=True)
class Pronunciation:
    accent: str | None = None
    mumble: float = 0.0

    def __post_init__(self) -> None:
        if self.accent is not None and self.accent not in ACCENTS:
            raise BadlineError(f'--accent: no accent called "{self.accent}". {suggest(self.accent, ACCENTS)}')

    def __bool__(self) -> bool:
        return bool(self.accent or self.mumble)

    def refusal(self, voice: str) -> BadlineError:
        option = f"--accent {self.accent}" if self.accent else f"--mumble {self.mumble:g}"
        return BadlineError(
            f"{option}: this edits English phonemes, which {voice} does not take. "
            "Leave it out, or use an English Piper voice such as piper:en_US-john-medium, or an English Kokoro one."
        )

    def phonemes(self, text: str, phonemise: Phonemiser) -> list[str]:
        """The phonemes of each sentence, as this caller says them."""
        sentences = phonemise(text)
        key_places = _key_places(text, _PHONEME_WORD.findall(" ".join(sentences)), phonemise)
        places = count()

        def say(found: re.Match[str]) -> str:
            word, place = found[0], next(places)
            is_key = place in key_places
            if self.accent:
                coloured, word = accented(word, self.accent, True), accented(word, self.accent, is_key)
                if word != coloured:
                    return word  # With a merger and mumbling both, too little of a word is left to follow.
            return word if is_key else mumbled(word, self.mumble, place)

        return [_PHONEME_WORD.sub(say, sentence) for sentence in sentences]


def _key_places(text: str, said: list[str], phonemise: Phonemiser) -> set[int]:
    """Which phoneme words hold a key word.

    eSpeak joins some words ("do not"), splits others and varies them in context, so counting cannot pair them.
    Each word is phonemised alone instead, and aligned with the whole.
    """
    words = text.split()
    expected: list[tuple[str, bool]] = []
    for at, word in enumerate(words):
        is_article = bare(word).lower() == "a" and not is_letter(words, at)
        alone = "ɐ" if is_article else " ".join(_PHONEME_WORD.findall(" ".join(phonemise(bare(word)))))
        is_key = is_key_word(words, at) or bare(word) in FILLERS
        expected += [(symbol, is_key and symbol not in " ˈˌː") for symbol in f"{alone} "]
    actual = [(symbol, place) for place, word in enumerate(said) for symbol in f"{word} "]
    pairs = _common_symbols([symbol for symbol, _ in expected], [symbol for symbol, _ in actual])
    return {actual[right][1] for left, right in pairs if expected[left][1]}


def _common_symbols(first: list[str], second: list[str]) -> list[tuple[int, int]]:
    """The index pairs of a longest common subsequence. difflib's greedy match goes astray on repeated words."""
    lengths = [[0] * (len(second) + 1)]
    for symbol in first:
        above, row = lengths[-1], [0]
        for at, other in enumerate(second):
            row.append(above[at] + 1 if symbol == other else max(above[at + 1], row[at]))
        lengths.append(row)
    pairs, left, right = [], len(first), len(second)
    while left and right:
        if lengths[left - 1][right] == lengths[left][right]:
            left -= 1
        elif lengths[left][right - 1] == lengths[left][right]:
            right -= 1
        else:
            left, right = left - 1, right - 1
            pairs.append((left, right))
    return pairs
