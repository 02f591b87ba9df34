"""Phonemes from the eSpeak inside Piper, and the text that the neural voices give it."""

import re
from typing import Any

_HUM = re.compile(r"\bm+-?hm+\b([,.?!]?)", re.IGNORECASE)
_HUM_PHONEMES = "[[mh\u02c8m\\1 ]]"  # eSpeak would spell it out.


def espeak_phonemes(text: str, espeak_voice: str) -> list[str]:
    """Those of each sentence.

    eSpeak has one current voice for the whole process. Only a Piper voice takes the lock that guards it, so this goes
    through one that has no model.
    """
    import piper

    no_model: Any = None
    config = piper.PiperConfig(0, 0, 0, espeak_voice, {}, piper.PhonemeType.ESPEAK)
    return list(map("".join, piper.PiperVoice(no_model, config).phonemize(hummed(text))))


def hummed(text: str) -> str:
    return _HUM.sub(_HUM_PHONEMES, text)


def with_full_stop(text: str) -> str:
    """The voices learnt from whole sentences, and clip the last sound of a text that has no ending."""
    return f"{text}." if text[-1:].isalnum() else text
