"""What a slot's name says about its value. An agent may name its slots in another language than it speaks."""

from functools import lru_cache

from .languages import supported_languages
from .value import ValueType


@lru_cache(maxsize=1024)
def hinted_type(name: str) -> ValueType | None:
    languages = sorted(supported_languages().values(), key=lambda language: not language.is_english)
    hints = (language.words.hinted_type(name) for language in languages if name)
    return next(filter(None, hints), None)
