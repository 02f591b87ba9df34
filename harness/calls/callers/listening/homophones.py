"""Whether two spellings are one word to the ear. A recogniser spells a name that it heard rightly as it likes."""

import re
from functools import cache, lru_cache
from typing import Any

SHORTEST_WITH_SILENT_E = 6
"""In a shorter word, a last "e" is seldom idle: "Jan" is not "Jane"."""

_VOWELS = "aeiouæɐɑɒɔəɚɛɜɪʊʌᵻ"  # noqa: RUF001
_STRESS, _OTHER_MARKS = "\u02c8", "\u02cc\u02d0\u02b2"
_UNSTRESSED = re.compile(f"(?<![{_STRESS}{_VOWELS}])[{_VOWELS}]+(?=[^{_VOWELS}])")


def sound_alike(one: str, other: str) -> bool:
    return one == other or not _pronunciations(one).isdisjoint(_pronunciations(other))


@lru_cache(maxsize=8192)
def _pronunciations(word: str) -> frozenset[str]:
    """eSpeak reads a name that it does not know by its letters, so a plainer spelling is tried too."""
    if not (word.isascii() and word.isalpha()):
        return frozenset()
    plain = re.sub(r"(?<=[^aeiou])y(?=[^aeiou])", "i", word.lower())
    plain = plain.removesuffix("e") if len(plain) >= SHORTEST_WITH_SILENT_E else plain
    return frozenset(map(_phonemes, {word, plain}))


def _phonemes(word: str) -> str:
    """Without what a phone line and a spelling leave open: weak vowels, and whether a last "s" is voiced."""
    phonemes = "".join(symbol for part in _espeak().phonemize(word) for symbol in part if symbol not in _OTHER_MARKS)
    return re.sub(r"(.)\1", r"\1", re.sub("z$", "s", _UNSTRESSED.sub("ə", phonemes).replace(_STRESS, "")))


@cache
def _espeak() -> Any:
    """A voice with no model. eSpeak has one state for the whole process, and a voice takes Piper's lock on it."""
    import piper

    no_model: Any = None
    return piper.PiperVoice(no_model, piper.PiperConfig(0, 1, 0, "en-us", {}, piper.PhonemeType.ESPEAK))
