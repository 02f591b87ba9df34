# ruff: noqa: RUF001
"""From eSpeak's phonemes to those that Kokoro learnt from, in pieces that it can say."""

import re
from collections.abc import Iterator

from .accents import Rule
from .espeak import espeak_phonemes, with_full_stop
from .pronunciation import Pronunciation

MOST_PHONEMES = 200
"""The model takes 510, but hurries through a long piece, and its memory grows with the length."""

# Kokoro has one symbol for each diphthong and affricate.
_DIPHTHONGS_AND_AFFRICATES = (("aɪ", "I"), ("aʊ", "W"), ("eɪ", "A"), ("oʊ", "O"), ("ɔɪ", "Y"), ("dʒ", "ʤ"), ("tʃ", "ʧ"))
# The pure vowels and the glottal stop of an accent stay as they are, since Kokoro has symbols for them too.
_ENGLISH = (
    *_DIPHTHONGS_AND_AFFRICATES,
    *(("ʔˌ?n\u0329", "tn"), ("(.)\u0329", r"ᵊ\1"), (r"(?<=[^\sˈˌɪeʊIWAOY])əl(?![ˈˌ])", "ᵊl"), (r"\Bɐ|ɐ\B", "ə")),
    *(("ʲ(?=[oOə])", "j"), ("[ʲ\u0303]", ""), ("ɚɹ?", "əɹ"), ("r", "ɹ"), ("[xç]", "k"), ("ɬ", "l"), ("ɾ", "T")),
)
_RULES: dict[str, tuple[Rule, ...]] = {
    "en-us": (*_ENGLISH, ("ɜːɹ?", "ɜɹ"), ("oː?ɹ", "ɔɹ"), ("ɪə", "iə"), ("(?<![eo])ː", "")),
    "en": (("əʊ", "Q"), *_ENGLISH, ("eə", "ɛː"), ("iə", "ɪə")),
}
_OTHER_LANGUAGES = (*_DIPHTHONGS_AND_AFFRICATES, ("dz", "ʣ"), ("ts", "ʦ"), ("ss", "S"), ("-", ""))
_UNMARKED_PAUSE = re.compile(r"\s*(?:\.{2,}|[…—–]|\s-+\s)\s*|(?<=\w)\s+(?=[¿¡])")
"""Piper's eSpeak ends a clause at these without a mark or a space, which would join two words."""


def kokoro_phonemes(text: str, espeak_voice: str, pronunciation: Pronunciation | None = None) -> str:
    def phonemise(words: str) -> list[str]:
        return espeak_phonemes(words, espeak_voice)

    text = with_full_stop(_UNMARKED_PAUSE.sub(", ", text).strip(", "))
    phonemes = " ".join(pronunciation.phonemes(text, phonemise) if pronunciation else phonemise(text))
    for pattern, replacement in _RULES.get(espeak_voice, _OTHER_LANGUAGES):
        phonemes = re.sub(pattern, replacement, phonemes)
    return " ".join(phonemes.split())


def pieces(phonemes: str) -> Iterator[str]:
    """Each ends with a sentence where it can, and otherwise with a clause or a word."""
    while len(phonemes) > MOST_PHONEMES:
        ends = (max(phonemes.rfind(mark, 0, MOST_PHONEMES) for mark in marks) + 1 for marks in (".?!", ",;:", " "))
        end = next(filter(None, ends), MOST_PHONEMES)
        yield phonemes[:end].strip()
        phonemes = phonemes[end:].strip()
    if phonemes:
        yield phonemes
