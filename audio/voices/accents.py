# ruff: noqa: RUF001
"""Simulated accents: a few well-known features of each, as edits to eSpeak's English phonemes.

A voice can only make sounds that it learnt, so each feature is written with the nearest English phoneme.
"""

import re
from dataclasses import dataclass

VOWELS = "aeiouæɐɑɒɔəɚɛɜɪʊʌᵻ"
_V = f"[{VOWELS}]"
_C = "[bdfɡkpstvzðθʃʒ]"
_NO_VOWEL_NEXT = f"(?![ˈˌ]?{_V})"

Rule = tuple[str, str]
"""A regular expression over one word's phonemes, and its replacement."""


@dataclass(frozen=True)
class Accent:
    colour: tuple[Rule, ...]
    """These leave numbers, letters, negations, yes and no distinct, so every word gets them."""
    mergers: tuple[Rule, ...]
    """These can turn one word into another, so key words are spared."""
    stresses_last_syllable: bool = False


_CLEAR_T = ("ɾ", "t")
_TRAP = "(?:æ|a(?![ɪʊ]))"  # As eSpeak writes it for American and for British English.
_TENSE_I = ("(?<![aeɔ])[ɪᵻ](?!ɹ)", "i")
_PURE_VOWELS = (("eɪ", "eː"), ("oʊ", "oː"))
_NO_FINAL_R = ((f"ɹ{_NO_VOWEL_NEXT}", ""), ("ɚ", "ɐ"))
_TAPPED_R = (f"(?<=[{VOWELS}ːθ])ɹ(?=[ˈˌ]?{_V})", "ɾ")

RULES = {
    "french": Accent(
        colour=(_CLEAR_T, ("ð", "z"), ("ɚ", "ɜː")),
        mergers=(("h", ""), ("θ", "s"), _TENSE_I, ("dʒ", "ʒ"), ("tʃ", "ʃ")),
        stresses_last_syllable=True,
    ),
    "german": Accent(
        colour=(_CLEAR_T, ("ð", "z"), *_NO_FINAL_R),
        mergers=(
            *(("dʒ", "tʃ"), ("z$", "s"), ("d(?=s?$)", "t"), ("ɡ(?=s?$)", "k"), ("b(?=s?$)", "p"), ("v(?=s?$)", "f")),
            *(("w", "v"), ("θ", "s"), (_TRAP, "ɛ")),
        ),
    ),
    "indian": Accent(
        colour=(_CLEAR_T, ("θ", "t"), ("ð", "d"), *_PURE_VOWELS, *_NO_FINAL_R),
        mergers=((f"v(?=[ˈˌ]?{_V})", "w"), ("ʒ(?<!dʒ)", "z")),
    ),
    "japanese": Accent(
        colour=(_CLEAR_T, ("ð", "z"), ("ɜː|ɚ", "ɑː"), *_NO_FINAL_R),
        mergers=(
            *((f"l(?=[ˈˌ]?{_V})", "ɹ"), ("v", "b"), ("θ", "s"), ("s(?=[ˈˌ]?[iɪ])", "ʃ")),
            *(("(?<=[bfɡkp])$", "ʊ"), (f"(?<={_C}[td])$", "oʊ")),
        ),
    ),
    "scottish": Accent(
        colour=(_CLEAR_T, _TAPPED_R, *_PURE_VOWELS, ("ɜː(?!ɹ)", "ʌɹ")),
        mergers=(
            *(("a?ʊ", "uː"), (_TRAP, "ɑː"), ("(?<=ˈ)ɪ(?!ɹ)", "ɛ"), ("ɪŋ$", "ɪn")),
            (f"(?<=[{VOWELS}ː])t(?={_V}|$)", "ʔ"),
        ),
    ),
    "spanish": Accent(
        colour=(_CLEAR_T, _TAPPED_R, ("ð", "d"), ("^(?=s[ptkmnl])", "ɛ")),
        mergers=(("v", "b"), ("z", "s"), _TENSE_I, (f"{_TRAP}|ʌ", "ɑ"), ("^ʃ", "tʃ"), ("^j", "dʒ"), ("θ", "t")),
    ),
}


def accented(word: str, name: str, is_key: bool) -> str:
    """One word's phonemes in an accent."""
    accent = RULES[name]
    for pattern, replacement in accent.colour + (() if is_key else accent.mergers):
        word = re.sub(pattern, replacement, word)
    # Stress is much of what tells thirteen from thirty.
    if is_key or not accent.stresses_last_syllable or "ˈ" not in word:
        return word
    return re.sub(f"[ˈˌ]?({_V}[{VOWELS}ː]*[^{VOWELS}]*)$", r"ˈ\1", word.replace("ˈ", "ˌ"), count=1)
