"""Reading street addresses: `15 23rd Ave`, "forty Elm Street, apartment two"."""

import re

from ..scanner import Found, Scanner
from ..value import ValueType


def _abbreviations(groups: str) -> dict[str, str]:
    return {word: group.split("/")[0] for group in groups.split() for word in group.split("/")}


_STREETS = _abbreviations(
    "st/street ave/avenue/av rd/road blvd/boulevard dr/drive ln/lane ct/court pl/place ter/terrace cir/circle "
    "hwy/highway pkwy/parkway sq/square way trl/trail cres/crescent close expy/expressway plz/plaza aly/alley"
)
_DIRECTIONS = _abbreviations("n/north s/south e/east w/west ne/northeast nw/northwest se/southeast sw/southwest")
_UNITS = _abbreviations("apt/apartment/unit/flat/# ste/suite fl/floor rm/room bldg/building")
_SHORT = _STREETS | _DIRECTIONS | _UNITS | _abbreviations("st/saint mt/mount ft/fort")
_NOT_NAMES = re.compile(
    r"the|a|an|to|of|on|in|at|for|from|by|and|or|is|are|was|with|your|our|my|this|that|per|[ap]m"
    r"|(?:minute|hour|day|mile|block|dollar|other)s?"
)
_TWO_HOUSES = re.compile(r"(?<!\d-)\d-\d(?!-\d)")  # 1-2 Elm St
_LONGEST_NAME = 4  # Words.


def read_address(scanner: Scanner, at: int) -> Found | None:
    end = len(scanner.lexemes) if scanner.is_whole else _end_of_address(scanner, at)
    return scanner.found(ValueType.ADDRESS, _canonical(scanner, at, end), at, end) if end else None


def _end_of_address(scanner: Scanner, at: int) -> int | None:
    if not scanner.group(at) or not (number := scanner.read(at)) or not number.text.isdecimal() or number.currency:
        return None
    name = number.end + (scanner.touches(number.end) and len(scanner.word(number.end)) == 1)
    street = None
    for index in range(name, name + _LONGEST_NAME + 1):
        word = scanner.word(index)
        is_joined = scanner.next(index) or (scanner.gap(index) == "." and scanner.word(index - 1) in _SHORT)
        if not word.isalnum() or not is_joined or _NOT_NAMES.fullmatch(word) or (street and word not in _STREETS):
            break
        if word in _STREETS and index > name:
            street = index
    if not street or len(number.text) > 6:
        return None
    end = street + 1 + (scanner.next(street + 1) in _DIRECTIONS)
    if scanner.word(end) in _UNITS and scanner.gap(end) in ("", ",", ".", ".,"):
        unit = end + 1 + (scanner.word(end + 1) in ("#", "number"))
        if found := scanner.quantity(unit):
            return found.end + (scanner.touches(found.end) and scanner.word(found.end).isalpha())
        if len(scanner.word(unit)) == 1:
            return unit + 1 + scanner.touches(unit + 1)
    return end


def _canonical(scanner: Scanner, at: int, end: int) -> str:
    """Numbers stay apart, since 15 23rd Ave is not 152 3rd Ave. Only digits that were read out are joined."""
    words: list[str] = []
    joins = False
    while at < end:
        word = scanner.word(at)
        if number := scanner.ordinal(at) or (scanner.group(at) if word != "o" or joins else None):
            is_read_out = number.kind != "ordinal" and (word.isalpha() or len(word) == 1)
            if joins and is_read_out and scanner.gap(at) in ("", "-") and not scanner.match(_TWO_HOUSES, at - 1):
                words[-1] += number.text
            else:
                words.append(number.text)
            at, joins = number.end, is_read_out
            continue
        if not (words and words[-1] in _UNITS and word in ("#", "number")):
            words.append(_SHORT.get(word, word))
        at, joins = at + 1, False
    return " ".join(words)
