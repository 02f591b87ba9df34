"""Reading the name of a language as people type it: `es`, `es_MX`, "Spanish", "español (México)"."""

import re
import unicodedata
from functools import cache, lru_cache

from .languages import ENGLISH, supported_languages

REMEDY = "Give a code such as en, es or es-MX"
_NAME_AND_REGION = re.compile(r"([^\W\d_]+)(?:[-_ ,(]+(\w[\w .]*)\)?)?")


@lru_cache(maxsize=256)
def read_language(written: str) -> tuple[str, str | None] | None:
    """Its code, and its locale if it names a country."""
    if not (parts := _NAME_AND_REGION.fullmatch(_plain(written))):
        return None
    name = parts[1]
    if not (code := name if name in supported_languages() else _codes().get(name) or _own_names().get(name)):
        return None
    if not parts[2]:
        return code, None
    from babel.localedata import exists

    if not (region := _regions().get(parts[2])):
        return (code, None) if exists(f"{code}_{parts[2].title()}") else None  # A script, as in zh-Hans.
    return code, f"{code}-{region}" if exists(f"{code}_{region}") else None


def _plain(name: str) -> str:
    return (
        "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
        .lower()
        .strip()
    )


@cache
def _codes() -> dict[str, str]:
    """By their names in each supported language, and by codes of two or three letters."""
    from babel import Locale
    from babel.core import get_global
    from babel.localedata import exists

    known = {code for code in map(str, Locale(ENGLISH).languages) if code.isalpha() and exists(code)}
    named = {_plain(name): str(code) for home in supported_languages() for code, name in Locale(home).languages.items()}
    aliases = {alias: code for alias, code in get_global("language_aliases").items() if len(alias) == 3}
    names = aliases | named | {"castellano": "es"} | {code: code for code in known}
    return {name: code for name, code in names.items() if code in known}


@cache
def _own_names() -> dict[str, str]:
    """Such as "Deutsch". This loads each language's data, so it is tried last."""
    from babel import Locale

    return {_plain(Locale(code).language_name or code): code for code in {*_codes().values()} if len(code) == 2}


@cache
def _regions() -> dict[str, str]:
    from babel import Locale

    regions = [pair for home in supported_languages() for pair in Locale(home).territories.items()]
    return {_plain(name): code for code, named in regions for name in (named, code)} | {"uk": "GB"}
