"""The types of the options that say how values are read."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from ...audio.language import ValueType
from ...audio.language.locales import conventions_of
from ...audio.language.naming import REMEDY, read_language
from ...audio.support.errors import suggest


def _known_locale(value: str) -> str:
    conventions_of(value)
    return value


def _language_code(value: str) -> str:
    """A recogniser may know a code that Babel does not."""
    if not (read := read_language(value)) and not re.fullmatch("[a-z]{2,3}", value):
        raise ValueError(f"this is not a known language. {REMEDY}")
    return read[0] if read and not re.fullmatch("[a-z]{2}", value) else value


def _type_named(value: object) -> object:
    name = str(value).strip().lower().replace("_", " ")
    name = _LONG_NAMES.get(name, name)
    if name not in list(ValueType):
        raise ValueError(f"there is no such type. {suggest(name, [type.value for type in ValueType])}")
    return name


_LONG_NAMES = {"digit string": "digits", "phone number": "phone", "street address": "address"}

Locale = Annotated[str, AfterValidator(_known_locale)]
LanguageCode = Annotated[str, AfterValidator(_language_code)]
SlotType = Annotated[ValueType, BeforeValidator(_type_named)]
