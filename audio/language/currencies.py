"""The signs and codes of currencies."""

import re

from .lexemes import SIGNS

DOLLAR = "$"
"""Which dollar it is depends on the locale."""

_BY_SIGN = {"$": DOLLAR, "£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR", "₩": "KRW", "₪": "ILS", "₱": "PHP"}
_CODES = "USD EUR GBP JPY CAD AUD NZD CHF CNY INR MXN BRL SEK NOK DKK PLN CZK HKD SGD KRW ZAR AED ILS PHP NGN HUF"

BY_CODE = {code.lower(): code for code in _CODES.split()}
_SIGN = re.compile(f"[{SIGNS}]")


def currency_of_sign(word: str) -> str | None:
    return _BY_SIGN.get(word, word) if _SIGN.fullmatch(word) else None
