"""The signs, codes and English names of currencies."""

import re

from ..lexemes import SIGNS

DOLLAR = "$"
"""Which dollar it is depends on the locale."""

_BY_SIGN = {"$": DOLLAR, "£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR", "₩": "KRW", "₪": "ILS", "₱": "PHP"}
_CODES = "USD EUR GBP JPY CAD AUD NZD CHF CNY INR MXN BRL SEK NOK DKK PLN CZK HKD SGD KRW ZAR AED ILS PHP NGN HUF"

BY_CODE = {code.lower(): code for code in _CODES.split()}
BY_NAME = {
    **dict.fromkeys(("dollar", "dollars", "buck", "bucks"), DOLLAR),
    **dict.fromkeys(("pounds", "quid"), "GBP"),  # "Pound" is mostly the key.
    **dict.fromkeys(("euro", "euros"), "EUR"),
    **dict.fromkeys(("rupee", "rupees"), "INR"),
    **dict.fromkeys(("franc", "francs"), "CHF"),
    **dict.fromkeys(("peso", "pesos"), "MXN"),
    "yen": "JPY",
    "yuan": "CNY",
    **BY_CODE,
}
BY_COUNTRY = {
    **dict.fromkeys(("us", "american"), "USD"),
    **dict.fromkeys(("c", "ca", "canadian"), "CAD"),
    **dict.fromkeys(("a", "au", "australian"), "AUD"),
    **{"nz": "NZD", "hk": "HKD", "s": "SGD", "mx": "MXN", "r": "BRL"},
}
"""What stands before the sign in `CA$30`, or before the name in "30 Canadian dollars"."""
BY_SUBUNIT = {"cent": DOLLAR, "cents": DOLLAR, "¢": DOLLAR, "pence": "GBP", "penny": "GBP"}
NAMES = {DOLLAR: "dollars", "USD": "dollars", "GBP": "pounds", "EUR": "euros", "JPY": "yen", "INR": "rupees"}

_SIGN = re.compile(f"[{SIGNS}]")


def currency_of_sign(word: str) -> str | None:
    return _BY_SIGN.get(word, word) if _SIGN.fullmatch(word) else None
