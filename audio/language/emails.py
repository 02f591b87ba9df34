"""Reading email addresses: `sam.ray@example.com`, "sam dot ray at example dot com"."""

import re

from .scanner import Found, Scanner
from .value import ValueType

_WRITTEN = re.compile(r"(?<![\w.%+-])[\w][\w.%+'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
_DOMAIN = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}")
_LONGEST = 40  # Lexemes on each side of the "at".


def find_emails(scanner: Scanner) -> dict[int, Found]:
    """By the index of the first lexeme. Each is read outwards from its "at", since any word could start one."""
    emails = {}
    if "@" in scanner.text:
        for match in _WRITTEN.finditer(scanner.text):
            at, end = scanner.index_at(match.start()), scanner.index_at(match.end())
            if at < end:
                margins = scanner.lexemes[at].start - match.start(), match.end() - scanner.lexemes[end - 1].end
                emails[at] = scanner.found(ValueType.EMAIL, match[0].lower(), at, end, margins=margins)
    for at, lexeme in enumerate(scanner.lexemes):
        is_spoken = lexeme.text == scanner.words.at_sign or (lexeme.text == "@" and scanner.word(at - 1))
        if is_spoken and at and (found := _spoken(scanner, at)):
            emails.setdefault(scanner.index_at(found.value.start), found)
    return emails


def read_email(scanner: Scanner, at: int) -> Found | None:
    return find_emails(scanner).get(at)


def _spoken(scanner: Scanner, sign: int) -> Found | None:
    start, end = sign - 1, sign + 2
    while end < min(len(scanner.lexemes), sign + _LONGEST) and _is_joined(scanner, end):
        end += 1
    while end > sign + 2 and not _DOMAIN.fullmatch(_spelling(scanner, sign + 1, end)):
        end -= 1
    if end > len(scanner.lexemes) or not _DOMAIN.fullmatch(domain := _spelling(scanner, sign + 1, end)):
        return None
    while start > max(0, sign - _LONGEST) and _is_joined(scanner, start):
        start -= 1
    is_website = scanner.word(sign) != "@" and start == sign - 1 and scanner.word(start) in scanner.words.before_website
    if is_website and not scanner.is_whole:
        return None
    return scanner.found(ValueType.EMAIL, f"{_spelling(scanner, start, sign)}@{domain}", start, end)


def _is_joined(scanner: Scanner, at: int) -> bool:
    """Whether the lexeme belongs to the same address as the one before."""
    before, word, gap = scanner.word(at - 1), scanner.word(at), scanner.lexemes[at].gap
    if gap in ("", ".", "_", "-", "+"):
        return word != "@" and before != "@"
    if gap.strip() not in ("", ",") or scanner.words.at_sign in (before, word):
        return False
    symbols = scanner.words.symbols
    is_spelled = all(len(part) == 1 or scanner.group(index) for index, part in ((at - 1, before), (at, word)))
    is_numbered = not gap.strip() and scanner.group(at) and (scanner.is_whole or scanner.word(at - 2) in symbols)
    return before in symbols or word in symbols or is_spelled or bool(is_numbered) or scanner.is_whole


def _spelling(scanner: Scanner, at: int, end: int) -> str:
    parts, start, symbols = [], at, scanner.words.symbols
    while at < end <= len(scanner.lexemes):
        word, gap = scanner.word(at), scanner.lexemes[at].gap
        is_spelled = gap == "-" and len(word) == 1 == len(scanner.word(at - 1))
        if at > start and gap in (".", "_", "-", "+") and not is_spelled:
            parts.append(gap)
        is_apart = gap.endswith(" ") or not at
        number = scanner.group(at) if is_apart and word.isalpha() and word != "o" else None
        if number and number.end <= end:
            parts.append(number.text)
            at = number.end
        else:
            parts.append(symbols[word] if is_apart and word in symbols else scanner.spelling(at))
            at += 1
    return "".join(parts)
