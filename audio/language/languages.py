"""The languages that badline knows. Each has a folder here, whose `__init__` declares its `LANGUAGE`."""

import pkgutil
import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

from .locales import WRITTEN_AS
from .scanner import Scanner
from .speech import Speech
from .vocabulary import Vocabulary

ENGLISH = "en"
ENGLISH_EFFECTS = ("accent", "mumble", "rewording")
WORDED_EFFECTS = ("fillers", "restart", "number pause")
"""They need a language's own words."""


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    voices: tuple[str, ...] = ()
    """Those that speak it when none is named."""
    home: str | None = None
    """The package that has its words."""
    greeting: str = ""
    """A served agent's, in place of the English one."""
    check_phrase: str = ""
    """For `doctor` to say and hear."""
    telling_words: str = ""
    """Common ones that English lacks, without their accents. They show up a case that does not name its language."""

    @property
    def is_supported(self) -> bool:
        return self.home is not None

    @property
    def is_english(self) -> bool:
        return self.code == ENGLISH

    @property
    def is_glossed(self) -> bool:
        """Whether replies in it are read through its glossary of English words."""
        return self.is_supported and not self.is_english

    @property
    def lacks(self) -> tuple[str, ...]:
        """The effects that cannot be applied to its speech."""
        return () if self.is_english else ENGLISH_EFFECTS + WORDED_EFFECTS * (not self.is_supported)

    @cached_property
    def scanner(self) -> type[Scanner]:
        """Without support it is that of English, which reads figures in any language."""
        return import_module(f"{self.home or language_of(None).home}.scanner").SCANNER

    @cached_property
    def speech(self) -> Speech:
        return import_module(f"{self.home or language_of(None).home}.speaking").SPEECH

    @property
    def words(self) -> Vocabulary:
        return self.scanner.words


@cache
def supported_languages() -> dict[str, Language]:
    folders = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.ispkg]
    declared = (getattr(import_module(f"{__package__}.{folder}"), "LANGUAGE", None) for folder in folders)
    return {language.code: language for language in declared if language}


@cache
def language_of(code_or_locale: str | None) -> Language:
    """None is English. A language with no folder has a name, and no voices."""
    code = re.split("[-_]", code_or_locale or ENGLISH)[0].lower()
    if code in supported_languages():
        return supported_languages()[code]
    from babel import Locale

    return Language(code, Locale(ENGLISH).languages.get(code, code))


@cache
def spoken_language(locale: str | None) -> Language:
    """That of the words under a locale. Alone, one such as `de-DE` only says how figures are written in English."""
    language = language_of(locale)
    return language if language.is_supported or WRITTEN_AS in (locale or "") else language_of(None)


@cache
def locale_for(language: str | None, locale: str | None) -> str | None:
    """The one tag that tells speakers and readers both the language of the words and how figures are written."""
    code, figures = language_of(language).code, locale and locale.rpartition(WRITTEN_AS)[2]
    if not figures and code != ENGLISH:
        from babel.localedata import exists

        figures = code if exists(code) else ENGLISH
    return figures if spoken_language(figures).code == code else f"{code}{WRITTEN_AS}{figures}"


def unless_english(locale: str | None) -> str | None:
    """For where English is read and said the same in every locale."""
    return None if spoken_language(locale).is_english else locale
