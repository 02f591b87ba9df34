"""Reading codes of letters and digits: `AB-123`, "a b one two three", "B as in boy, 7", `B+`."""

import re

from ..value import ValueType
from .currencies import BY_CODE
from .scanner import Found, Scanner

_ALPHABET = (
    "alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november oscar papa "
    "quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu"
)
_LETTER_NAMES = {name: name[0].upper() for name in _ALPHABET.split()} | {"zed": "Z", "zee": "Z"}
_LABELS = ("pin", "id", "zip", "ssn", "cvv", "cvc", "ok", "po", "atm", "iban", "ref", "no", "am", "pm", *BY_CODE)
_SIGNED = re.compile(
    r"(ab|[a-z])(?:(\+{1,2}|[-\u2212\u2013])(?![\w-])|[ -](positive|negative|pos|neg|plus|minus)\b)", re.IGNORECASE
)
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:")
_PLUS = ("positive", "pos", "plus")
_LONGEST = 40  # Pieces. Without a limit, each word of "a a a ..." would look at all the rest.


def read_code(scanner: Scanner, at: int) -> Found | None:
    if signed := _signed(scanner, at):
        return signed
    if scanner.match(_TIMESTAMP, at):
        return None
    pieces, end = [], at
    while (end == at or _is_joined(scanner, end)) and (piece := _piece(scanner, end, is_first=end == at)):
        if len(pieces) == _LONGEST:
            return None
        is_slashed = end > at and scanner.gap(end) == "/"
        pieces.append("/" * is_slashed + piece[0])
        end = piece[1]
    code = "".join(pieces)
    is_mixed = len(pieces) > 1 and re.search(r"\d", code) and re.search("[A-Z]", code)
    return scanner.found(ValueType.CODE, code, at, end) if is_mixed or (code and scanner.is_whole) else None


def _signed(scanner: Scanner, at: int) -> Found | None:
    """A blood group or a grade. "A negative balance" is neither."""
    if not (match := scanner.match(_SIGNED, at)):
        return None
    end = scanner.index_at(match.end())
    if match[3] and match[1].lower() in ("a", "i") and scanner.next(end):
        return None
    sign = match[2] if (match[2] or "").startswith("+") else "+" if (match[3] or "").lower() in _PLUS else "-"
    return scanner.found(ValueType.CODE, match[1].upper() + sign, at, end, margins=(0, len(match[2] or "")))


def _is_joined(scanner: Scanner, at: int) -> bool:
    gap = scanner.gap(at)
    if gap in ("", "-"):
        return True
    if scanner.is_whole:
        return gap in (",", ".", ".,", "/", "_", "\u2013")
    # Those who spell pause after each letter, or between the letters and the digits.
    is_spelled = len(scanner.word(at - 1)) == 1 or len(scanner.word(at)) == 1 or scanner.word(at - 2) == "in"
    is_initial = gap in (".", ".,") and len(scanner.word(at - 1)) == 1 and scanner.word(at - 1).isalpha()
    return is_initial or (gap == "," and gap in scanner.joiners and is_spelled)


def _piece(scanner: Scanner, at: int, *, is_first: bool) -> tuple[str, int] | None:
    word, written = scanner.word(at), scanner.written(at)
    if not word.isascii() or not word[:1].isalnum():
        return None
    if word[0].isdecimal():
        is_ordinal = not word[-1].isdecimal() and is_first and not scanner.is_whole
        return None if is_ordinal else (written.upper() if "." in word else word.upper(), at + 1)
    is_glued = scanner.touches(at + 1) and scanner.word(at + 1)[0].isdecimal()
    if is_glued or (scanner.touches(at) and not is_first):
        return word.upper(), at + 1
    if len(word) == 1:
        return _letter(scanner, at, is_first=is_first)
    if (number := scanner.group(at)) and number.text.isdecimal():
        return number.text, number.end
    if word in ("dash", "hyphen") and not is_first and scanner.next(at + 1):
        return "", at + 1
    if word in _LETTER_NAMES and (scanner.is_whole or _is_beside_letter_name(scanner, at)):
        return _LETTER_NAMES[word], at + 1
    is_capitals = written.isupper() and len(word) < 5 and word not in _LABELS
    is_hyphenated = written.isupper() and scanner.gap(at + 1) == "-"
    return (word.upper(), at + 1) if scanner.is_whole or is_capitals or is_hyphenated else None


def _is_beside_letter_name(scanner: Scanner, at: int) -> bool:
    return scanner.word(at - 1) in _LETTER_NAMES or scanner.word(at + 1) in _LETTER_NAMES


def _letter(scanner: Scanner, at: int, *, is_first: bool) -> tuple[str, int] | None:
    letter = scanner.word(at)
    for link in (("as", "in"), ("for",), ("like",)):
        example = at + 1 + len(link)
        if tuple(map(scanner.word, range(at + 1, example))) == link and scanner.word(example).startswith(letter):
            return letter.upper(), example + 1
    if letter in ("a", "i") and not scanner.is_whole and not scanner.gap(at + 1) and scanner.word(at + 1):
        # They are words too, as in "a 20 minute wait" and "AB12, I think".
        after = scanner.word(at + 1)
        is_capital = scanner.written(at) == "A" and at > 0 and scanner.gap(at) not in (".", "?", "!")
        if not (len(after) == 1 and after.isalpha()) and not is_capital and (is_first or not scanner.group(at + 1)):
            return None
    return letter.upper(), at + 1
