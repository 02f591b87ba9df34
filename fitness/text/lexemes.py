"""Cutting text into words, numerals and signs, each of which remembers where it stood."""

import re
import unicodedata
from dataclasses import dataclass

_MARKS = "".join(chr(code) for code in range(0x300, 0x3100) if unicodedata.category(chr(code)).startswith("M"))
_UNSPACED = "\u3041-\u30fa\u3400-\u9fff"  # Kana and Han have no spaces, so each character is a word.
_LETTER = rf"(?:(?![{_UNSPACED}])[^\W\d_]|[{_MARKS}])"
_APOSTROPHES = "'\u2018\u2019\u02bc"
_LEXEME = re.compile(
    rf"""
    (?<![\d,])[1-9]\d{{0,2}}(?:,\d{{3}})+(?!,?\d)(?:\.\d+)?  # 1,250.50
    | (?<!\d\.)\d+\.\d+(?!\.?\d)                             # 12.5, but no part of 555.123.4567
    | (?<![\w.])\.\d+
    | \d+(?:(?:st|nd|rd|th)\b)?
    | {_LETTER}+(?:[{_APOSTROPHES}]{_LETTER}+)*
    | [{_UNSPACED}$£€%&@\#*]
    | (?<![\w.,%-])[-\u2212](?=[$£€]?\.?\d)                  # a minus sign, not a hyphen
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Lexeme:
    text: str
    start: int
    end: int
    gap: str
    """The spaces and punctuation since the lexeme before."""


def lexemes_of(text: str) -> list[Lexeme]:
    found: list[Lexeme] = []
    for match in _LEXEME.finditer(text):
        gap = text[found[-1].end if found else 0 : match.start()]
        found.append(Lexeme(_fold(match[0]), match.start(), match.end(), gap))
    return found


def _fold(word: str) -> str:
    word = re.sub(f"[{_APOSTROPHES},]", "", unicodedata.normalize("NFKD", word).casefold())
    # Recognisers add and drop accents on Latin names at will. In other scripts, marks tell words apart.
    word = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", word).replace("\u2212", "-")
    return unicodedata.normalize("NFC", re.sub(r"\d", lambda digit: str(int(digit[0])), word))
