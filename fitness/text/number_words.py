"""Reading English numbers, in words or figures: quantities, money, ordinals and digit strings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from .lexemes import Lexeme


def _numbered(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + index * step for index, word in enumerate(words.split())}


_DIGITS = _numbered("zero one two three four five six seven eight nine", 0) | {"nought": 0}
_TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_SCALES = {"thousand": 10**3, "grand": 10**3, "million": 10**6, "billion": 10**9}
_ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    1,
) | {"thirtieth": 30}
_MONTHS = _numbered("january february march april may june july august september october november december", 1)
_OH = ("oh", "o")
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_MINUS = ("-", "minus", "negative")
_NUMERAL = re.compile(r"\d*\.?\d+")

CURRENCY_SIGNS = {"$": "dollars", "£": "pounds", "€": "euros"}
_CURRENCY_WORDS = {
    **dict.fromkeys(("dollar", "dollars", "buck", "bucks", "usd"), "dollars"),
    **dict.fromkeys(("pounds", "quid", "gbp"), "pounds"),  # "Pound" is mostly the key.
    **dict.fromkeys(("euro", "euros", "eur"), "euros"),
}
_CENTS = {"cent": "dollars", "cents": "dollars", "pence": "pounds"}


@dataclass(frozen=True)
class Number:
    text: str
    """Figures with no grouping and no trailing decimal zeros. Leading zeros stay."""
    end: int
    """The index of the first lexeme after it."""
    kind: Literal["quantity", "digits", "ordinal"] = "quantity"
    currency: str | None = None


class NumberReader:
    """Each method reads from a lexeme's index, and gives None when no such number starts there."""

    def __init__(self, lexemes: Sequence[Lexeme], *, join_over_commas: bool = True) -> None:
        self._lexemes = lexemes
        self._join_over_commas = join_over_commas

    def read(self, at: int) -> Number | None:
        follows_number = self._is_numeric(at - 1)
        if self._word(at) in _MINUS and not follows_number and (number := self._unsigned(at + 1)):
            return replace(number, text=f"-{number.text}", kind="quantity")
        return self._unsigned(at)

    def _word(self, at: int) -> str:
        return self._lexemes[at].text if 0 <= at < len(self._lexemes) else ""

    def _gap(self, at: int) -> str:
        return self._lexemes[at].gap.strip() if at < len(self._lexemes) else ""

    def _next(self, at: int) -> str:
        """The word there, unless punctuation cuts it off from the one before."""
        return self._word(at) if self._gap(at) in ("", "-") else ""

    def _is_numeric(self, at: int) -> bool:
        word = self._word(at)
        return word.isdecimal() or word in _DIGITS or word in _TEENS or word in _TENS

    def _digit(self, at: int) -> str:
        word = self._word(at)
        digit = "0" if word in _OH else str(_DIGITS.get(word, word))
        return digit if len(digit) == 1 and digit.isdecimal() else ""

    def _unsigned(self, at: int) -> Number | None:
        if currency := CURRENCY_SIGNS.get(self._word(at)):
            sign = "-" if self._word(at + 1) == "-" else ""
            if not (amount := self._quantity(at + 1 + len(sign))):
                return None
            end = amount.end + (_CURRENCY_WORDS.get(self._next(amount.end)) == currency)
            return self._with_cents(Number(sign + amount.text, end, currency=currency))
        if ordinal := self._ordinal(at):
            return ordinal
        if self._word(at) == "a" and self._next(at + 1) == "dollar":
            return self._with_cents(Number("1", at + 2, currency="dollars"))
        if not (number := self._run(at)):
            return None
        unit = self._next(number.end)
        if unit in _CURRENCY_WORDS:
            return self._with_cents(Number(number.text, number.end + 1, currency=_CURRENCY_WORDS[unit]))
        if unit in _CENTS:
            return Number(_figures(Decimal(number.text) / 100), number.end + 1, currency=_CENTS[unit])
        return number

    def _with_cents(self, amount: Number) -> Number:
        at = amount.end + (self._word(amount.end) == "and")
        cents = self._below_hundred(at)
        if not cents or not amount.text.isdecimal() or not cents.text.isdecimal() or len(cents.text) > 2:
            return amount
        named = self._next(cents.end) in _CENTS
        # "Twelve dollars fifty" needs no "cents", if nothing follows that the fifty could count.
        implied = self._next(amount.end) in _TENS | _TEENS and not self._next(cents.end)
        if not named and not implied:
            return amount
        total = Decimal(amount.text) + Decimal(cents.text) / 100
        return replace(amount, text=_figures(total), end=cents.end + named)

    def _ordinal(self, at: int) -> Number | None:
        word = self._word(at)
        if re.fullmatch(r"\d{1,9}(st|nd|rd|th)", word):
            return _nth(int(word[:-2]), at + 1)
        if word in _TENS and (unit := _ORDINALS.get(self._next(at + 1), 10)) < 10:
            return _nth(_TENS[word] + unit, at + 2)
        if word in _ORDINALS:
            return _nth(_ORDINALS[word], at + 1)
        day = self._quantity(at) if self._word(at - 1) in _MONTHS and self._next(at) else None
        if day and day.text.isdecimal() and len(day.text) < 3 and 1 <= int(day.text) <= 31:
            starts_year = day.text in ("19", "20") and self._next(day.end) in _TENS | _TEENS
            if not starts_year and self._next(day.end) not in _CURRENCY_WORDS:
                return _nth(int(day.text), day.end)  # "March 3" is said as "March third".
        return None

    def _run(self, at: int) -> Number | None:
        """Groups said one after another, as in "five two one sixty fifty five"."""
        if self._word(at) in _OH and not self._leading_oh_is_zero(at):
            return None
        if not (run := self._group(at)):
            return None
        if self._gap(run.end) == ":" and self._word(run.end) == "00" and len(run.text) < 3:
            return replace(run, end=run.end + 1)  # "3:00" is said as "three".
        while run.text.isdecimal() and (group := self._group(run.end)) and self._continues(run, group):
            run = Number(run.text + group.text, group.end, "digits")
        return run

    def _leading_oh_is_zero(self, at: int) -> bool:
        """In "oh four seven" it is. In "oh, four seven" and "oh fifty dollars" it is a sigh."""
        after = self._group(at + 1)
        if not after or self._next(after.end) in _CURRENCY_WORDS:
            return False
        if self._gap(at + 1) not in ("", "-"):
            return self._gap(at + 1) == self._gap(at + 2) and bool(self._digit(at + 1) and self._digit(at + 2))
        return bool(self._digit(at + 1)) or self._word(at + 1) in _REPEATS or self._is_numeric(after.end)

    def _continues(self, run: Number, group: Number) -> bool:
        at, gap = run.end, self._gap(run.end)
        single_digits = bool(self._digit(at - 1)) and len(group.text) == 1
        if not group.text.isdecimal() or self._ordinal(at) or self._word(at) == "a":
            return False
        if self._next(group.end) in _CURRENCY_WORDS | _CENTS:
            # "Two fifty dollars" is one amount. "Account 4821, fifty dollars" holds two values.
            in_words = not self._word(at).isdecimal() and not self._word(at - 1).isdecimal()
            return not gap and in_words and (len(run.text) < 3 and (single_digits or run.kind == "quantity"))
        if self._word(at) in _OH and gap not in ("", "-"):
            return gap == self._gap(at - 1) or self._is_numeric(at + 1) or self._word(at + 1) in _OH
        if gap == ",":
            return self._join_over_commas
        if gap == ".":
            return single_digits or self._lexemes[at].gap == "."
        return gap in ("", "-", "\u2013", "/", ":", "(", ")", ")-", "-(")

    def _group(self, at: int) -> Number | None:
        word = self._word(at)
        if word in _REPEATS and self._next(at + 1) and (digit := self._digit(at + 1)):
            return Number(digit * _REPEATS[word], at + 2, "digits")
        if word in _OH:
            return None if self._next(at + 1) == "clock" else Number("0", at + 1)
        return self._quantity(at)

    def _quantity(self, at: int) -> Number | None:
        if self._word(at) == "thousand":
            return Number("1000", at + 1)
        if not (part := self._below_thousand(at)):
            return None
        if self._next(part.end) not in _SCALES:
            return part
        total, largest, end = Decimal(0), 10**12, at
        while part:
            scale = _SCALES.get(self._next(part.end), 1)
            if scale >= largest or Decimal(part.text) * scale >= largest:
                break
            total, largest, end = total + Decimal(part.text) * scale, scale, part.end + (scale > 1)
            after = end + (self._word(end) == "and")
            part = self._below_thousand(after) if scale > 1 and self._gap(end) in ("", "-", ",") else None
        return Number(_figures(total), end) if end > at else part

    def _below_thousand(self, at: int) -> Number | None:
        number = self._below_hundred(at)
        if self._word(at) == "a" and self._next(at + 1) in ("hundred", *_SCALES):
            number = Number("1", at + 1)
        if self._word(at) == "hundred":
            number = self._hundreds(Number("1", at))
        elif not number:
            return None
        elif self._next(number.end) == "hundred":
            number = self._hundreds(number)
        if self._next(number.end) != "point" or not number.text.isdecimal():
            return number
        end = number.end + 1
        while self._next(end) and self._digit(end):
            end += 1
        decimals = "".join(self._digit(index) for index in range(number.end + 1, end))
        if not decimals and (rest := self._below_hundred(end)) and rest.text.isdecimal():
            decimals, end = rest.text, rest.end
        return Number(_trimmed(f"{number.text}.{decimals}"), end) if decimals else number

    def _hundreds(self, count: Number) -> Number:
        value, end = Decimal(count.text) * 100, count.end + 1
        linked = self._next(end) == "and"
        rest = self._below_hundred(end + linked) if self._next(end) else None
        # In "one eight hundred five five five", the first five starts a new group.
        if rest and 0 < Decimal(rest.text) < 100 and (linked or not (self._next(rest.end) and self._digit(rest.end))):
            value, end = value + Decimal(rest.text), rest.end
        return Number(_figures(value), end)

    def _below_hundred(self, at: int) -> Number | None:
        """Also any numeral, since figures can stand wherever these words can: "1.5 million"."""
        word = self._word(at)
        if _NUMERAL.fullmatch(word):
            if re.fullmatch(r"\d\d?\.\d\d", word) and self._is_meridiem(at + 1):
                return Number(word.removesuffix(".00").replace(".", ""), at + 1, "digits")  # 3.30 p.m.
            is_string = word.isdecimal() and (len(word) > 2 or re.match(r"0\d", word))
            return Number(_trimmed(word), at + 1, "digits" if is_string else "quantity")
        if word in _TENS:
            unit = _DIGITS.get(self._next(at + 1), 0)
            return Number(str(_TENS[word] + unit), at + 1 + bool(unit))
        value = _DIGITS.get(word, _TEENS.get(word))
        return None if value is None else Number(str(value), at + 1)

    def _is_meridiem(self, at: int) -> bool:
        return self._word(at) in ("am", "pm") or (self._word(at) in ("a", "p") and self._word(at + 1) == "m")


def _nth(value: int, end: int) -> Number:
    suffix = "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return Number(f"{value}{suffix}", end, "ordinal")


def _figures(value: Decimal) -> str:
    return _trimmed(f"{value:f}")


def _trimmed(numeral: str) -> str:
    whole, _, decimals = numeral.partition(".")
    return f"{whole or 0}.{decimals.rstrip('0')}".removesuffix(".")
