"""Reading spelled letters in English: "b", "bravo", "B as in boy"."""

from ..scanner import Scanner

_ALPHABET = (
    "alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november oscar papa "
    "quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu"
)
_LETTER_NAMES = {name: name[0].upper() for name in _ALPHABET.split()} | {"zed": "Z", "zee": "Z"}


def _is_beside_letter_name(scanner: Scanner, at: int) -> bool:
    return scanner.word(at - 1) in _LETTER_NAMES or scanner.word(at + 1) in _LETTER_NAMES


def read_letter(scanner: Scanner, at: int, *, is_first: bool) -> tuple[str, int] | None:
    letter = scanner.word(at)
    if len(letter) > 1:
        is_named = letter in _LETTER_NAMES and (scanner.is_whole or _is_beside_letter_name(scanner, at))
        return (_LETTER_NAMES[letter], at + 1) if is_named else None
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
