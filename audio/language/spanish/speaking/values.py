"""Saying in Spanish the values that `find_values` finds."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...locales import conventions_of
from ...reading import find_values, read_value
from ...value import Value, ValueType
from ..currencies import NAMES
from ..lexicon import LETTERS, MONTHS, ORDINALS, WEEKDAYS, unaccented
from ..number_words import MEASURES
from . import figures

_CONTEXT_CHARACTERS = 200


class Around(NamedTuple):
    before: str
    after: str
    locale: str | None
    point: str
    """The word before decimals."""


def say_values(text: str, locale: str | None) -> str:
    point = "coma" if conventions_of(locale).decimal_comma else "punto"
    pieces, at = [], 0
    for value in find_values(text, locale):
        if value.type not in _SPEAKERS or not re.search("[0-9@+]", value.written):
            continue
        before = text[max(value.start - _CONTEXT_CHARACTERS, 0) : value.start]
        after = text[value.end : value.end + _CONTEXT_CHARACTERS]
        words = _SPEAKERS[value.type](value, Around(before, after, locale, point))
        pieces += [text[at : value.start], " " * before[-1:].isalnum(), words, " " * after[:1].isalnum()]
        at = value.end + (value.type is ValueType.TIME and bool(re.match(r"\.(?:,| [a-z])", after)))  # "p. m. de"
    return "".join(pieces) + text[at:]


def _say_date(date: Value, around: Around) -> str:
    year, month, day = date.canonical.split("-")
    lead = re.match(r"(?:el )?(?:d[ií]a )?", date.written, re.IGNORECASE)
    words = MONTHS[int(month) - 1]
    if day.isdecimal():
        words = f"{'primero' if day == '01' else figures.cardinal(int(day))} de {words}"
    if year := year.strip("?"):
        words += f" {'de' if len(year) == 4 else 'del'} {figures.cardinal(int(year))}"
    return (lead[0] if lead else "") + ("" if date.weekday is None else f"{WEEKDAYS[date.weekday]} ") + words


def _say_time(time: Value, around: Around) -> str:
    """As people say it, on a clock of twelve hours. It names a part of the day only where the text settles one."""
    hour, minute, *seconds = map(int, time.canonical.split(":"))
    article = re.match(r"(a )?las? ", time.written, re.IGNORECASE)
    words = figures.cardinal(hour % 12 or 12, "f")
    if article:
        words = f"{article[1] or ''}{'la' if hour % 12 == 1 else 'las'} {words}"
    if minute:
        words += f" y {({15: 'cuarto', 30: 'media'}).get(minute) or figures.cardinal(minute)}"
    if seconds:
        words += f" con {figures.cardinal(seconds[0], 'm')} segundo{'s' * (seconds[0] != 1)}"
    parts = ((0, "de la noche"), (5, "de la madrugada"), (11, "de la mañana"), (12, "del mediodía"))
    part = next(name for last, name in (*parts, (19, "de la tarde"), (23, "de la noche")) if hour <= last)
    return words if time.other else f"{words} {part}"


def _say_money(money: Value, around: Around) -> str:
    names = NAMES.get(money.currency or "")
    amount = money.canonical
    if not names:
        return f"{figures.quantity(amount, None, around.point)} {money.currency}"
    whole, _, decimals = amount.partition(".")
    gender = figures.gender_after("1", f" {names[0]}")
    if len(decimals) > 2 or (decimals and len(names) == 2):
        return f"{figures.quantity(amount, None, around.point)} {names[1]}"
    words = f"{figures.quantity(whole, gender)} {names[whole.lstrip('-') != '1']}"
    cents = int(decimals.ljust(2, "0"))
    if not cents:
        return words
    return f"{words} con " * (whole != "0") + f"{figures.cardinal(cents, 'm')} {names[2 + (cents != 1)]}"


_FRACTIONS = {"1/2": "medio", "1/4": "un cuarto", "3/4": "tres cuartos", "1/3": "un tercio", "2/3": "dos tercios"}


def _say_number(number: Value, around: Around) -> str:
    if "/" not in number.canonical:
        return _say_digits(number, around) if number.written.isdecimal() else _counting(number.canonical, around)
    if re.search(r"\b(?:el|del|al|día) $", around.before, re.IGNORECASE) and not re.match(" de ", around.after):
        date = read_value(number.written, ValueType.DATE, locale=around.locale)
        if date.type is ValueType.DATE:
            return _say_date(date, around)
    whole, _, fraction = number.canonical.rpartition(" ")
    gender = figures.gender_after("1", around.after)
    if fraction in _FRACTIONS and (whole or gender or around.after.startswith(" de ")):
        part = "media" if fraction == "1/2" and gender == "f" else _FRACTIONS[fraction]
        return f"{figures.quantity(whole)} y {part}" if whole else part
    return ", ".join(map(figures.quantity, re.findall(r"\d+", number.canonical)))


def _counting(canonical: str, around: Around) -> str:
    is_name = canonical == "1" and _AFTER_NAME.search(unaccented(around.before))  # "La opción 1 sirve"
    return figures.quantity(canonical, None if is_name else figures.gender_after(canonical, around.after), around.point)


_LABEL = (
    r"cuenta|tarjeta|pin|nip|clave|codigo|postal|numero|telefono|movil|celular|termina\w*|acaba\w*|digitos|extension"
    r"|referencia|pedido|poliza|contrato|cliente|socio|folio|expediente|dni|localizador|cvv"
)
_AFTER_LABEL = re.compile(
    rf"\b(?:{_LABEL})(?: de(?: la| mi|l)? \w+)?(?:\W+(?:es|era|son|en|el|la))*\W*$|#$", re.IGNORECASE
)
_AFTER_NAME = re.compile(
    rf"\b(?:el|la|del|al|opcion|linea|mesa|habitacion|puerta|piso|planta|zona|{_LABEL}) $", re.IGNORECASE
)


def _say_digits(number: Value, around: Around) -> str:
    """Only the words around it tell an identifier from a quantity."""
    groups = re.findall(r"\d+", number.written)
    if re.search(r"[^\W\d_]", number.written):
        return number.written  # The figures among its words are said afterwards.
    is_named = _AFTER_LABEL.search(unaccented(around.before))
    noun = re.match(r" ?(\w+|%)", unaccented(around.after.lower()))
    is_measured = noun and MEASURES.fullmatch(noun[1])
    if groups[1:]:
        is_short = len(groups) == 2 and groups[1][0] != "0" and len(groups[1]) < 4 and not is_named
        if is_short and re.search("[-\u2013]", number.written) and int(groups[0][:9]) < int(groups[1]):
            return f"{figures.quantity(groups[0])} a {_counting(groups[1], around)}"
        if not is_named and re.fullmatch(r"\d{1,3}(?: 000)+", number.written):
            return _counting(number.canonical, around)
        is_list = ", " in number.written or max(map(len, groups)) > 1
        return ", ".join(map(figures.digits, groups)) if is_list else figures.digits(number.canonical)
    written = number.canonical
    is_long = len(written.rstrip("0")) > 4 and not figures.gender_after(written, around.after)
    is_measured = is_measured or (len(written) == 3 and figures.gender_after(written, around.after))
    is_identifier = len(written) > 2 and not is_measured and (is_named or is_long or len(written) > 8)
    return figures.digits(written) if is_identifier or re.match(r"0\d", written) else _counting(written, around)


def _say_phone(phone: Value, around: Around) -> str:
    return "más " * phone.canonical.startswith("+") + ", ".join(map(figures.digits, re.findall(r"\d+", phone.written)))


def _say_ordinal(ordinal: Value, around: Around) -> str:
    rank = int(ordinal.canonical)
    if not 1 <= rank <= len(ORDINALS):
        return figures.cardinal(rank)
    word = ORDINALS[rank - 1]
    if ordinal.written.endswith(("ª", "a")):
        return f"{word[:-1]}a"
    is_before_noun = ordinal.written.endswith("er") or figures.gender_after("1", around.after) == "m"
    return word[:-1] if rank in (1, 3) and is_before_noun else word


_SYMBOLS = {".": "punto", "_": "guion bajo", "-": "guion", "+": "más", "@": "arroba"}


def _say_email(email: Value, around: Around) -> str:
    parts: list[str] = re.findall(r"\d+|[^\W\d_]+|.", email.canonical)
    return " ".join(figures.digits(part) if part.isdecimal() else _SYMBOLS.get(part, part) for part in parts)


def _say_code(code: Value, around: Around) -> str:
    is_measure = re.fullmatch(r"\d+(?:[.,]\d+)? ?(?:[a-z]+|[KMGT]B)", code.written)  # 5kg, 20 GB
    if is_measure or re.search(r"\b[^\W\d_A-Z]{2,}\b", code.written):
        return code.written
    return spelled(code.written) + {"+": " positivo", "-": " negativo"}.get(code.canonical[-1], "")


def spelled(code: str) -> str:
    parts = re.findall(r"[A-ZÑ]|\d+", code.upper().translate(str.maketrans("ÁÉÍÓÚÜ", "AEIOUU")))
    return ", ".join(figures.digits(part) if part.isdecimal() else LETTERS[part] for part in parts)


_SPEAKERS: dict[ValueType, Callable[[Value, Around], str]] = {
    ValueType.DATE: _say_date,
    ValueType.TIME: _say_time,
    ValueType.MONEY: _say_money,
    ValueType.NUMBER: _say_number,
    ValueType.ORDINAL: _say_ordinal,
    ValueType.DIGITS: _say_digits,
    ValueType.PHONE: _say_phone,
    ValueType.EMAIL: _say_email,
    ValueType.CODE: _say_code,
}
