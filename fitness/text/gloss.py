"""A text put word by word into English, so that one set of rules reads every language.

The English is clumsy, and nobody is shown it: `as_said` finds the words that any part of it came from.
"""

import calendar
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, wraps
from typing import Any, NamedTuple, TypeVar, cast

from ...audio.language import Language, Value, ValueType, find_values, language_of
from ...audio.language.languages import supported_languages
from ...audio.language.phrases import Phrases, phrases_of, unaccented

LONGEST_ENTRY = 7
"""In words."""

_TOKEN = re.compile(r"\w+(?:[-.:/@+]\w+)*|\S")
_AS_DATA = re.compile(r"-?\d+(\.\d\d?)?|\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?|\d\d:\d\d(:\d\d)?")
_SIGNS = {"EUR": "€", "GBP": "£"}
_Reader = TypeVar("_Reader", bound=Callable[..., Any])


class Piece(NamedTuple):
    english: str
    start: int
    end: int
    """Where it stands in the original."""


class Gloss(str):
    """The English, which remembers its original."""

    original: str
    places: Sequence[tuple[int, Piece]]
    """Each piece, after its offset in the English."""
    sentences: Sequence["Gloss"] = ()
    """Of a whole reply."""
    odds: Mapping[str, float] | None = None
    """Of a sentence: the log odds of each act, as read from the original."""


def remembered(most: int) -> Callable[[_Reader], _Reader]:
    """`lru_cache` for a function of a text. It leaves out a gloss, since two originals can have the same English."""

    def decorate(read: _Reader) -> _Reader:
        cached = lru_cache(most)(read)

        @wraps(read)
        def either(text: str, *others: Any, **named: Any) -> Any:
            return (read if isinstance(text, Gloss) else cached)(text, *others, **named)

        return cast(_Reader, either)

    return decorate


def gloss(text: str, language: Language, locale: str | None = None, also: Mapping[str, str] | None = None) -> Gloss:
    """A word that is neither in the glossary nor in `also` stays as it is, without its accents."""
    text = unicodedata.normalize("NFC", text)
    locale = locale if language_of(locale) == language else language.code
    english, places, end = "", [], 0
    for piece in _pieces(text, phrases_of(language), locale, also or {}):
        if piece.english:
            is_apart = piece.english[0].isalnum() and english[-1:].isalnum()
            english += " " * bool(english and (is_apart or " " in text[min(end, piece.start - 1) : piece.start]))
            places.append((len(english), piece))
            english, end = english + piece.english, max(end, piece.end)
    return _made(english, text, places)


def gloss_of_value(text: str, language: Language, locale: str | None) -> Gloss:
    """A plain number, or an ISO date or time, is written the same way in every language."""
    if _AS_DATA.fullmatch(text):
        return _made(text, text, [(0, Piece(text, 0, len(text)))])
    return gloss(text, language, locale)


def gloss_of_name(words: Sequence[str]) -> list[str]:
    """The words of the name of a tool or an argument, which need not be in the language that the agent speaks."""
    return [part for word in words for part in _name_words().get(unaccented(word), word).lower().split()]


@cache
def _name_words() -> dict[str, str]:
    return {
        own: english for one in supported_languages().values() for own, english in phrases_of(one).name_words.items()
    }


def joined(sentences: Sequence[Gloss]) -> Gloss:
    places, at, original_at = [], 0, 0
    for sentence in sentences:
        for offset, (english, start, end) in sentence.places:
            places.append((at + offset, Piece(english, original_at + start, original_at + end)))
        at, original_at = at + len(sentence) + 1, original_at + len(sentence.original) + 1
    whole = _made(" ".join(sentences), " ".join(sentence.original for sentence in sentences), places)
    whole.sentences = sentences
    return whole


def original_of(text: str) -> str:
    return text.original if isinstance(text, Gloss) else text


def as_said(part: str, whole: str) -> str:
    """The words that a part of a gloss came from. Anything else is given back as it is."""
    found = re.search(rf"(?<!\w){re.escape(part)}(?!\w)", whole, re.IGNORECASE) if isinstance(whole, Gloss) else None
    if isinstance(part, Gloss) or not (found and part and isinstance(whole, Gloss)):
        return original_of(part)
    own = [piece for at, piece in whole.places if at < found.end() and at + len(piece.english) > found.start()]
    start, end = min(piece.start for piece in own), max(piece.end for piece in own)
    return whole.original[start - (whole.original[start - 1 : start] == "¿" and part.endswith("?")) : end]


def unknown_words(text: str, language: Language) -> list[str]:
    glossary = phrases_of(language).glossary
    return [word for word in re.findall(r"[^\W\d_]{4,}", text) if word.islower() and (word,) not in glossary]


def _made(english: str, original: str, places: Sequence[tuple[int, Piece]]) -> Gloss:
    made = Gloss(english)
    made.original, made.places = original, places
    return made


def _pieces(text: str, phrases: Phrases, locale: str | None, also: Mapping[str, str]) -> list[Piece]:
    pieces: list[Piece] = []
    heads, links = (unaccented(words).split("|") for words in (phrases.compounds, phrases.links))
    head: int | None = None
    for piece in _in_order(text, phrases, locale, also):
        is_word = piece.english.isalpha() and piece.english not in ("the", "your", "of")
        if head is not None and is_word:
            if unaccented(text[pieces[head].end : piece.start].strip().lower()) in links:
                first = pieces[head]
                pieces[head:], head = [Piece(f"{piece.english} {first.english}", first.start, piece.end)], None
                continue
            head = None
        if unaccented(text[piece.start : piece.end].lower()) in heads:
            head = len(pieces)
        pieces.append(piece)
    return pieces


def _in_order(text: str, phrases: Phrases, locale: str | None, also: Mapping[str, str]) -> Iterator[Piece]:
    values = [value for value in find_values(text, locale) if _is_one_piece(value, phrases)]
    tokens, end = [*_TOKEN.finditer(text)], 0
    words = [token[0].lower() for token in tokens]
    for at, token in enumerate(tokens):
        if token.start() < end:
            continue
        value = next((value for value in values if value.start >= end and value.end > token.start()), None)
        sizes = range(min(LONGEST_ENTRY, len(words) - at), 0, -1)
        # An entry may hold a value, as "un momento" does, but may not end inside one.
        whole = (size for size in sizes if not (value and value.start < tokens[at + size - 1].end() < value.end))
        size = next((size for size in whole if tuple(words[at : at + size]) in phrases.glossary), 0)
        is_letter = size == 1 and len(token[0]) == 1 and token[0].isupper() and at > 0 and words[at - 1] not in "¿¡"
        if size and not is_letter:
            english, end = phrases.glossary[tuple(words[at : at + size])], tokens[at + size - 1].end()
            if text[token.start() : end].lstrip("¿¡")[:1].isupper():
                english = english[:1].upper() + english[1:]
        elif value and value.start < token.end():
            english, end = _in_english(value), value.end
        else:
            english, end = also.get(words[at]) or unaccented(token[0]), token.end()
        yield Piece(english, token.start(), end)


def _is_one_piece(value: Value, phrases: Phrases) -> bool:
    """An address has words to gloss, and so has "DNI 30482117", which looks like a code."""
    name = re.match(r"([^\W\d]{3,}) \d", value.written.lower()) if value.type is ValueType.CODE else None
    return value.type is not ValueType.ADDRESS and not (name and (name[1],) in phrases.glossary)


def _in_english(value: Value) -> str:
    canonical = value.canonical
    if value.type is ValueType.MONEY:
        return _SIGNS.get(value.currency or "", "$") + canonical + "0" * (canonical[-2:-1] == ".")
    if value.type is ValueType.TIME:
        hour = int(canonical[:2])
        return f"{hour % 12 or 12}{canonical[2:5]}{'' if value.other else ' am' if hour < 12 else ' pm'}"
    if value.type is ValueType.DATE and (parts := re.fullmatch(r"(.{4})-(\d\d|\?\?)-(\d\d)", canonical)):
        year, month, day = parts.groups()
        weekday = "" if value.weekday is None else f"{calendar.day_name[value.weekday]}, "
        if "?" in month:
            return f"{weekday}the {_nth(int(day))}"
        return f"{weekday}{calendar.month_name[int(month)]} {int(day)}" + f", {year}" * year.isdecimal()
    return _nth(int(canonical)) if value.type is ValueType.ORDINAL and canonical.isdecimal() else canonical


def _nth(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
