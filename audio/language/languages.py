"""The languages that badline knows. Each has a folder here, whose `__init__` declares its `LANGUAGE`."""

import pkgutil
import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

ENGLISH = "en"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    voices: tuple[str, ...] = ()
    """Those that speak it when none is named."""
    home: str | None = None
    """The package that has its words."""

    @property
    def is_supported(self) -> bool:
        return self.home is not None

    @property
    def is_english(self) -> bool:
        return self.code == ENGLISH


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
