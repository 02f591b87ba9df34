"""The English names of currencies."""

from ..currencies import BY_CODE, DOLLAR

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
