"""English: how it writes and says values."""

from ...defaults import DEFAULT_VOICES
from ..languages import ENGLISH, Language

LANGUAGE = Language(ENGLISH, "English", DEFAULT_VOICES, __name__, check_phrase="I would like to check my balance.")
