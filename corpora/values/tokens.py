"""Canonical tokens: one spelling for each word, number and spelled name, with its place in the text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...audio.language.languages import spoken_language, unless_english
from ...audio.language.lexemes import Lexeme
from ...audio.language.locales import conventions_of
from ...audio.language.scanner import JOINERS

_SIGN_OF = {"dollars": "$", "pounds": "£", "euros": "€"}
_LONGEST_SPELLING = 64  # Without a limit, each word of "a a a ..." would look at all the rest.
_REACH = len("another ")


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int
    kind: Literal["word", "quantity", "digits", "ordinal", "currency"] = "word"
    """A currency follows its amount, and has the same place."""

    @property
    def is_number(self) -> bool:
        return self.kind in ("quantity", "digits")


def tokens_of(text: str, locale: str | None = None, *, joiners: Collection[str] = JOINERS) -> list[Token]:
    numbers = spoken_language(locale).scanner(text, conventions_of(unless_english(locale)), joiners)
    lexemes, words = numbers.lexemes, numbers.words
    tokens: list[Token] = []
    at = 0
    while at < len(lexemes):
        start = lexemes[at].start
        if number := numbers.read(at):
            at = number.end
            tokens.append(Token(number.text, start, lexemes[at - 1].end, number.kind))
            if number.currency:
                name = words.currency_names.get(number.currency, number.currency.lower())
                tokens.append(Token(name, start, lexemes[at - 1].end, "currency"))
            continue
        end = _end_of_spelling(lexemes, at, words.one_letter_words)
        word = "".join(lexeme.text for lexeme in lexemes[at:end])
        if word != "-":
            tokens.append(Token(words.spellings.get(word, word), start, lexemes[end - 1].end))
        at = end
    return tokens


def tokens_between(text: str, start: int, end: int, locale: str | None = None) -> list[Token]:
    tokens = tokens_of(text[start:end], locale)
    return [replace(token, start=start + token.start, end=start + token.end) for token in tokens]


def _end_of_spelling(lexemes: Sequence[Lexeme], at: int, one_letter_words: Collection[str]) -> int:
    """The index after the letters spelled from `at`, or just after that one word."""
    end = at
    while end < min(len(lexemes), at + _LONGEST_SPELLING) and _is_letter(lexemes[end].text):
        end += 1
    gaps = [lexeme.gap.strip() for lexeme in lexemes[at + 1 : end]]
    words = [lexeme.text in one_letter_words for lexeme in lexemes[at:end]]
    # "Am I a member" spells nothing, and the article in "a P-I-N" is no part of the spelling.
    if not gaps or (words[0] and not gaps[0] and (all(words) or any(gaps))):
        return at + 1
    return end


def _is_letter(word: str) -> bool:
    return len(word) == 1 and "a" <= word <= "z"


def figures_in(*texts: str) -> set[str]:
    """For telling whether one was made up, in one spelling each. An ordinal in words is seldom a figure."""
    return {
        token.text
        for text in texts
        for token in tokens_of(text)
        if token.kind in ("quantity", "digits") or any(map(str.isdecimal, text[token.start : token.end]))
        if token.kind != "currency"
    }


def normalise(text: str, locale: str | None = None) -> list[str]:
    """Canonical tokens: "Send $1,500 to D-I-A-Z" gives send, 1500, dollars, to, diaz."""
    return [token.text for token in tokens_of(text, locale)]


def is_pronoun_one(text: str, start: int, end: int, locale: str | None = None) -> bool:
    words = spoken_language(locale).words
    return text[start:end].lower() == words.one and bool(words.before_pronoun_one.search(text, start - _REACH, start))


def digits_for_words(text: str, locale: str | None = None) -> str:
    """The text with numbers in figures and digit runs joined. Ordinals and all other words are left as they are."""
    tokens = tokens_of(text, locale)
    currencies = {token.start: token.text for token in tokens if token.kind == "currency"}
    pieces, done = [], 0
    for token in tokens:
        written = text[token.start : token.end]
        if (
            not token.is_number
            or is_pronoun_one(text, token.start, token.end, locale)
            or re.fullmatch(r"\d+([:/]\d+)+", written)
        ):
            continue
        currency = currencies.get(token.start)
        opens_bracket = ")" in written and "(" not in written and text[: token.start].endswith("(")  # (415) 555-0142
        pieces += [text[done : token.start - opens_bracket], _money(token.text, currency) if currency else token.text]
        done = token.end
    return "".join(pieces) + text[done:]


def _money(amount: str, currency: str) -> str:
    whole, _, cents = amount.removeprefix("-").partition(".")
    minus, figures = "-" * amount.startswith("-"), whole + (f".{cents:0<2}" if cents else "")
    return minus + _SIGN_OF[currency] + figures if currency in _SIGN_OF else f"{minus}{figures} {currency}"
