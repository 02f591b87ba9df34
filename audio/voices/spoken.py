"""Written text as a caller would say it, ready for a synthesiser."""

import re

from ..language.languages import spoken_language


def spoken_form(text: str, locale: str | None = None) -> str:
    """Identifiers go digit by digit and spellings letter by letter. Amounts, counts, dates and times stay natural.

    In a language without support, figures are left to the voice.
    """
    # Piper and eSpeak both take what stands between double brackets as raw phonemes.
    text = " ".join(re.sub(r"[\[\]]", " ", text).split())
    language = spoken_language(locale)
    return " ".join(language.speech.spoken_form(text, locale).split()) if language.is_supported else text
