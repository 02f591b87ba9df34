"""What a locale such as `en-GB` settles about written values."""

from dataclasses import dataclass
from functools import cache

WRITTEN_AS = "-x-"
"""In `es-x-en-US` the words are Spanish, and figures are written as in the United States."""
_DOLLARS = {"AU": "AUD", "CA": "CAD", "HK": "HKD", "MX": "MXN", "NZ": "NZD", "SG": "SGD"}


@dataclass(frozen=True)
class Conventions:
    """None stands for what is not known, and must not be guessed."""

    day_first: bool | None = None
    decimal_comma: bool | None = None
    region: str | None = None

    @property
    def dollar(self) -> str:
        return _DOLLARS.get(self.region or "", "USD")


@cache
def conventions_of(locale: str | None) -> Conventions:
    if not locale:
        return Conventions()
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    try:
        known = Locale.parse(locale.rpartition(WRITTEN_AS)[2].replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise ValueError("this is not a known locale. Give a language and a country, such as en-US or en-GB") from None
    pattern = known.date_formats["short"].pattern
    # English with no country, and a country that writes the year first, say nothing about 03/04/1980.
    is_settled = (known.territory or known.language != "en") and not pattern.startswith("y")
    day_first = pattern.find("d") < pattern.find("M") if is_settled else None
    return Conventions(day_first, get_decimal_symbol(known) == ",", known.territory)
