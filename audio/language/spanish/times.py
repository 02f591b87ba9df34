"""Reading Spanish times: `15:30 h`, "a las tres y media de la tarde", "un cuarto para las cuatro"."""

import re

from ..clock import Clock, clock_in_figures, found_time
from ..scanner import Found, Scanner
from .lexicon import LINKING_WORDS
from .number_words import SMALL

_NAMED = {"mediodia": 12, "medianoche": 0}
_FRACTIONS = {"cuarto": 15, "media": 30}
_ARTICLES = ("la", "las")
_HOURS = ("h", "hs", "hr", "hrs", "horas")
_PERIOD = re.compile(
    r"(?P<letter>[ap])\.? ?m\b|(?:(?:de|por|en) la|de esta) (?P<part>ma[nñ]ana|madrugada|tarde|noche)\b"
    r"|del? medio ?d[ií]a\b",
    re.IGNORECASE,
)


def read_time(scanner: Scanner, at: int) -> Found | None:
    start = at + (scanner.word(at) in ("a", "al") and bool(scanner.next(at + 1)))
    has_article = scanner.word(start) in _ARTICLES and bool(scanner.next(start + 1))
    if start > at and not has_article and scanner.word(start) not in _NAMED:
        return None
    is_at, start = start > at, start + has_article
    if not (clock := _before_the_hour(scanner, start) or _clock(scanner, start)) or clock.hour > 23:
        return None
    end = clock.end + 2 * (scanner.next(clock.end) == "en" and scanner.next(clock.end + 1) == "punto")
    has_minutes = end > start + 1 or not scanner.word(start).isalnum()
    is_plural = has_article and (scanner.word(start - 1) == "las" or clock.hour == 1)  # "La 15" is a table.
    # "A las 24 horas" and "las 3 horas" are lengths of time.
    says_hours = scanner.next(end) in _HOURS and (has_minutes or is_at)
    end += says_hours
    period = scanner.match(_PERIOD, end) if scanner.gap(end) in ("", ",") else None
    if period:
        hour = _hour_in(period, clock.hour)
        return None if hour is None else found_time(scanner, clock, at, scanner.index_at(period.end()), hour)
    is_last = not _is_plural_noun(scanner.next(end))
    is_sure = clock.is_sure or (is_plural and (says_hours or (is_last and (is_at or has_minutes))))
    return found_time(scanner, clock, at, end, None) if is_sure or scanner.is_whole else None


def _is_plural_noun(word: str) -> bool:
    return word.endswith("s") and word not in LINKING_WORDS and word not in _HOURS


def _hour_in(period: re.Match[str], hour: int) -> int | None:
    name = (period["letter"] or period["part"] or "noon").lower().replace("ñ", "n")
    if name == "manana" and hour == 12:
        return 12
    is_early = name in ("a", "manana", "madrugada") or (name == "noche" and hour % 12 < 6)
    is_early = is_early or (name == "noon" and hour == 11)
    if hour > 12:
        return None if is_early else hour
    return hour % 12 + (0 if is_early else 12)


def _hour(scanner: Scanner, at: int) -> int | None:
    """Always one word, so that "las veinte y cinco" has its minutes."""
    word = scanner.word(at)
    return int(word) if word.isdecimal() and len(word) < 3 else 1 if word == "una" else SMALL.get(word)


def _clock(scanner: Scanner, at: int) -> Clock | None:
    word = scanner.word(at)
    if word in _NAMED:
        return Clock(_NAMED[word], 0, at + 1, True, True)
    if clock := clock_in_figures(scanner, at):
        return clock
    if (hour := _hour(scanner, at)) is None:
        return None
    link = at + 1 + (scanner.next(at + 1) == "horas")
    is_linked = scanner.next(link) in ("y", "con", "menos")
    if not (minutes := _minutes(scanner, link + is_linked)) or (not is_linked and scanner.next(link) in _FRACTIONS):
        return Clock(hour, 0, at + 1, False)
    if not is_linked and minutes[0] < 10 and not scanner.word(link).startswith(("0", "cero")):
        return Clock(hour, 0, at + 1, False)
    return Clock(hour, -minutes[0] if scanner.next(link) == "menos" else minutes[0], minutes[1], False)


def _minutes(scanner: Scanner, at: int) -> tuple[int, int] | None:
    word = scanner.next(at)
    if word in _FRACTIONS:
        return _FRACTIONS[word], at + 1
    if word == "un" and scanner.next(at + 1) == "cuarto":
        return 15, at + 2
    number = scanner.small_number(at + (word == "cero")) if word and word not in ("un", "una") else None
    if not number or number[0] > 59:
        return None
    after = scanner.next(number[1])
    if after in ("minuto", "minutos"):
        return number[0], number[1] + 1
    # In "a las tres y dos personas" the two is no minute.
    return None if _is_plural_noun(after) else number


def _before_the_hour(scanner: Scanner, at: int) -> Clock | None:
    minutes = (15, at + 1) if scanner.word(at) == "cuarto" else _minutes(scanner, at)
    if not minutes or minutes[0] not in (5, 10, 15, 20, 25):
        return None
    link = minutes[1]
    hour = _hour(scanner, link + 2) if scanner.next(link) == "para" and scanner.next(link + 1) in _ARTICLES else None
    if not hour or hour > 12 or scanner.gap(link + 3) == ":" or scanner.next(link + 3) in ("y", "menos"):
        return None
    # "Una mesa de cinco para las ocho" has five guests.
    is_sure = "cuarto" in (scanner.word(at), scanner.word(at + 1)) or scanner.word(link - 1) == "minutos"
    is_time = is_sure or scanner.is_whole or scanner.word(at - 1) in ("", "las", "son", "faltan")
    return Clock(hour, -minutes[0], link + 3, True) if is_time else None
