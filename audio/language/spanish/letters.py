"""Reading spelled letters in Spanish: "b", "be", "B de Barcelona"."""

from ..scanner import Scanner
from .lexicon import LETTERS, unaccented

ONE_LETTER_WORDS = ("a", "e", "o", "u", "y")
_NAMES = {unaccented(name): letter for letter, name in LETTERS.items() if letter != "Ñ"} | {
    **{"ve": "V", "ve corta": "V", "ve chica": "V", "be larga": "B", "be grande": "B"},
    **{"doble u": "W", "doble ve": "W", "doble uve": "W", "ye": "Y", "ere": "R", "i latina": "I", "ceta": "Z"},
}
TWO_WORD_NAMES = tuple(name for name in _NAMES if " " in name)
_ALSO_WORDS = (*ONE_LETTER_WORDS, "de", "te", "ese", "ve")


def read_letter(scanner: Scanner, at: int, *, is_first: bool) -> tuple[str, int] | None:
    word = scanner.word(at)
    if not (letter := word.upper() if len(word) == 1 else _NAMES.get(word)):
        return None
    example = scanner.word(at + 2) if scanner.next(at + 1) == "de" else ""
    is_example = example.startswith(letter.lower()) and len(example) > 2 and example not in _NAMES
    if is_example and not scanner.group(at + 2):
        return letter, at + 3
    return (
        (letter, at + 1) if scanner.is_whole or word not in _ALSO_WORDS or _is_spelled(scanner, at, is_first) else None
    )


def _is_spelled(scanner: Scanner, at: int, is_first: bool) -> bool:
    """They are words too, as in "de 9 a 5" and "ese de 20 euros"."""
    is_capital = scanner.written(at).isupper() and len(scanner.word(at)) == 1
    opens_sentence = at == 0 or any(mark in scanner.gap(at) for mark in ".?!¿¡")
    after = scanner.word(at + 1)
    is_before_letter = (after in _NAMES or (len(after) == 1 and after.isalpha())) and after not in _ALSO_WORDS
    is_before_letter = is_before_letter and (scanner.word(at) in ("a", "e") or not is_first)
    is_set_off = scanner.gap(at + 1) in (",", "-") or (not after and not is_first)
    return (is_capital and not opens_sentence) or is_before_letter or is_set_off
