"""A whole Spanish text as it is said."""

import re

from ..addresses import ABBREVIATIONS
from . import figures
from .values import say_values, spelled

_WORDS = ABBREVIATIONS | {
    **{"sr": "señor", "sra": "señora", "dr": "doctor", "dra": "doctora", "ud": "usted"},
    **{"núm": "número", "tel": "teléfono", "ext": "extensión"},
}
_UNITS = {"kg": "kilo", "km": "kilómetro", "min": "minuto", "gb": "giga", "kwh": "kilovatio"}
_SPELLING = re.compile(r"(?<![\w@-])[A-ZÑÁÉÍÓÚÜ](?:-[A-ZÑÁÉÍÓÚÜ])+(?![\w@]|-\w)")


def _unit(found: re.Match[str]) -> str:
    name = _UNITS[found[2].lower()]
    return f"{found[1]} {name}{'s' * (found[1] != '1')}{' hora' * (name == 'kilovatio')}"


def written_out(text: str, locale: str | None) -> str:
    text = re.sub(r"(?i)\bn\.? ?[º°] ?(?=\d)|#(?=\d)", "número ", text)
    text = re.sub(r"(?<=[\d.][ºª])(?=\w)", " ", text)
    text = re.sub(r"(?i)(?<!\S)c/ ?(?=[^\W\d_]{2})", "calle ", text)
    text = re.sub(rf"(?i)(?<![\w.@])({'|'.join(_WORDS)})\.(?= \w)", lambda found: _WORDS[found[1].lower()], text)
    text = re.sub(rf"(?i)(?<![\w.,])(\d[\d.,]*) ?({'|'.join(_UNITS)})\b", _unit, text)
    text = re.sub(r"(?<=\d:\d\d)[-\u2013](?=\d\d?:\d\d)", " a ", text)
    text = re.sub(r"(?<![\w-])([1-9]\d{0,2})[-\u2013]([1-9]\d{0,2})(?= [^\W\d_]{3,}s\b| ?[%€])", r"\1 a \2", text)
    return re.sub(r" ?%", " por ciento", say_values(text, locale))


def spoken_form(text: str, locale: str | None) -> str:
    words = written_out(_SPELLING.sub(lambda found: spelled(found[0]), text), locale)
    return re.sub(r"[0-9]+", _say_figures, words)


def _say_figures(found: re.Match[str]) -> str:
    """Those that were part of no value, or stood among a value's words."""
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    words = figures.digits(found[0]) if found[0][0] == "0" or len(found[0]) > 4 else figures.quantity(found[0])
    return " " * before.isalpha() + words + " " * after.isalpha()
