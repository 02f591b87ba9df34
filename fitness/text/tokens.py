"""Canonical tokens: one spelling for each word, number and spelled name, with its place in the text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .lexemes import Lexeme, lexemes_of
from .number_words import CURRENCY_SIGNS, NumberReader

_SPELLINGS = {"ok": "okay", "%": "percent", "&": "and", "@": "at", "dollar": "dollars", **CURRENCY_SIGNS}
_LONGEST_SPELLING = 64  # Without a limit, each word of "a a a ..." would look at all the rest.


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


def tokens_of(text: str, *, join_over_commas: bool = True) -> list[Token]:
    lexemes = lexemes_of(text)
    numbers = NumberReader(lexemes, join_over_commas=join_over_commas)
    tokens: list[Token] = []
    at = 0
    while at < len(lexemes):
        start = lexemes[at].start
        if number := numbers.read(at):
            at = number.end
            tokens.append(Token(number.text, start, lexemes[at - 1].end, number.kind))
            if number.currency:
                tokens.append(Token(number.currency, start, lexemes[at - 1].end, "currency"))
            continue
        end = _end_of_spelling(lexemes, at)
        word = "".join(lexeme.text for lexeme in lexemes[at:end])
        if word != "-":
            tokens.append(Token(_SPELLINGS.get(word, word), start, lexemes[end - 1].end))
        at = end
    return tokens


def _end_of_spelling(lexemes: Sequence[Lexeme], at: int) -> int:
    """The index after the letters spelled from `at`, or just after that one word."""
    end = at
    while end < min(len(lexemes), at + _LONGEST_SPELLING) and _is_letter(lexemes[end].text):
        end += 1
    gaps = [lexeme.gap.strip() for lexeme in lexemes[at + 1 : end]]
    words = [lexeme.text in ("a", "i") for lexeme in lexemes[at:end]]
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
