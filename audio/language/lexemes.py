"""Cutting text into words, numerals and signs, each of which remembers where it stood."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

SIGNS = "$£¥\u20a0-\u20bf"
"""Currency signs, for a character class."""

_MARKS = "".join(chr(code) for code in range(0x300, 0x3100) if unicodedata.category(chr(code)).startswith("M"))
_UNSPACED = "\u3041-\u30fa\u3400-\u9fff"  # Kana and Han have no spaces, so each character is a word.
_LETTER = rf"(?:(?![{_UNSPACED}])[^\W\d_]|[{_MARKS}])"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_APOSTROPHES = "'\u2018\u2019\u02bc"
_LEXEME = rf"""
    (?<![\d,])[1-9]\d{{0,2}}(?:,\d{{3}})+(?!,?\d)(?:\.\d+)?  # 1,250.50
    | (?<![\d,])[1-9]\d?(?:,\d\d){{1,4}},\d{{3}}(?!,?\d)(?:\.\d+)?  # 1,50,000
    | [1-9]\d{{0,2}}(?:['\u2019]\d{{3}}){{1,4}}(?!\d)(?:\.\d+)?    # 1'500
    | (?<!\d\.)\d+\.\d+(?!\.?\d)                             # 12.5, but no part of 555.123.4567
    | (?<![\w.])\.\d+
    | \d+(?:(?:st|nd|rd|th)\b)?
    | {_LETTER}+(?:[{_APOSTROPHES}]{_LETTER}+)*
    | [{_UNSPACED}{SIGNS}¢%&@\#*]
    | (?<![\w.,%-])[-\u2212\u2013](?=[{SIGNS}]?\.?\d)        # a minus sign, not a hyphen
"""
_GROUPED = r"[1-9]\d{0,2}(?:[.\u00a0\u202f\ ]\d{3}){1,4}"
_CURRENCY = rf"(?:[{SIGNS}]|(?:eur|euros?|chf|sek|nok|dkk|pln|czk|brl)\b)"
_AFTER_CURRENCY = rf"(?:(?<=[{SIGNS}])|(?<=[{SIGNS}]\s)|(?<=eur\s))"
# A thousands comma has three digits after it, so beside a currency these need no locale.
_COMMA_AMOUNT = rf"(?:(?:{_GROUPED}|\d{{1,15}}),\d\d?|[1-9]\d{{0,2}}(?:\.\d{{3}}){{2,4}})(?![.,]?\d)"
_MILLIONS = rf"[1-9]\d{{0,2}}[{_APOSTROPHES}\u00b4]\d{{3}}(?:\.\d{{3}}(?:,\d\d?)?|,\d{{3}}(?:\.\d\d?)?)(?![.,]?\d)"
"""As Colombia and Mexico write them: 1'500.000 and 1'500,000."""
_SPACED_AMOUNT = r"[1-9]\d{0,2}(?:[\u00a0\u202f]\d{3}){1,4}(?![.,]?\d)"
_CONTINENTAL = {
    False: rf"{_AFTER_CURRENCY}{_COMMA_AMOUNT} | (?:{_COMMA_AMOUNT}|{_SPACED_AMOUNT})(?=\s?{_CURRENCY})",
    True: rf"""(?:(?:{_GROUPED}|\d{{1,15}}),\d{{1,15}}|[1-9]\d{{0,2}}(?:[.\u00a0\u202f]\d{{3}}){{1,4}})(?![.,]?\d)
        | {_GROUPED}(?=\s?{_CURRENCY})""",
}


@cache  # Compiling is slow, and a command's --help has no use for it.
def _pattern(decimal_comma: bool) -> re.Pattern[str]:
    numeral = _CONTINENTAL[decimal_comma]
    special = rf"(?=\d)(?<![\d.,])(?:(?P<millions>{_MILLIONS}) | (?P<continental>{numeral}))"
    return re.compile(rf"{special} | {_LEXEME}", re.VERBOSE | re.IGNORECASE)


@dataclass(frozen=True)
class Lexeme:
    text: str
    start: int
    end: int
    gap: str
    """The spaces and punctuation since the lexeme before."""


def lexemes_of(text: str, *, decimal_comma: bool = False) -> list[Lexeme]:
    found: list[Lexeme] = []
    for match in _pattern(decimal_comma).finditer(text):
        gap = text[found[-1].end if found else 0 : match.start()]
        word = re.sub(r"[.\s]", "", match[0]).replace(",", ".") if match["continental"] else match[0]
        if match["millions"]:
            word = re.sub(r"\D(?=\d{3})", "", word).replace(",", ".")
        found.append(Lexeme(_fold(word), match.start(), match.end(), gap))
    return found


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower().replace("'", "").replace(",", "")
    if word[0] in _SUPERSCRIPTS:
        return word  # 10² is not 102.
    word = re.sub(f"[{_APOSTROPHES},]", "", unicodedata.normalize("NFKD", word).casefold())
    # Recognisers add and drop accents on Latin names at will. In other scripts, marks tell words apart.
    word = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", word).replace("\u2212", "-").replace("\u2013", "-")
    return unicodedata.normalize("NFC", re.sub(r"\d", lambda digit: str(int(digit[0])), word))


class LexemeReader:
    """Looks at lexemes by index. Past either end there is an empty word."""

    def __init__(self, text: str, lexemes: Sequence[Lexeme]) -> None:
        self.text = text
        self.lexemes = lexemes

    def word(self, at: int) -> str:
        return self.lexemes[at].text if 0 <= at < len(self.lexemes) else ""

    def written(self, at: int) -> str:
        return self.text[self.lexemes[at].start : self.lexemes[at].end] if 0 <= at < len(self.lexemes) else ""

    def gap(self, at: int) -> str:
        """The punctuation before the lexeme."""
        return self.lexemes[at].gap.strip() if at < len(self.lexemes) else ""

    def touches(self, at: int) -> bool:
        """Whether nothing at all parts it from the lexeme before."""
        return 0 < at < len(self.lexemes) and not self.lexemes[at].gap

    def next(self, at: int) -> str:
        """The word there, unless punctuation cuts it off from the one before."""
        return self.word(at) if self.gap(at) in ("", "-") else ""
