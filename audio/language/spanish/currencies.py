"""The Spanish names of currencies."""

from ..currencies import BY_CODE
from ..locales import Conventions

PESO = "peso"
"""Which peso it is depends on the locale."""
PESOS = {"MX": "MXN", "AR": "ARS", "CL": "CLP", "CO": "COP", "CU": "CUP", "DO": "DOP", "UY": "UYU"}
NAMES = {
    "EUR": ("euro", "euros", "céntimo", "céntimos"),
    "USD": ("dólar", "dólares", "centavo", "centavos"),
    "GBP": ("libra", "libras", "penique", "peniques"),
    "PEN": ("sol", "soles", "céntimo", "céntimos"),
    "JPY": ("yen", "yenes"),
    "CHF": ("franco", "francos"),
    "INR": ("rupia", "rupias"),
    **dict.fromkeys(PESOS.values(), ("peso", "pesos", "centavo", "centavos")),
}
BY_NAME = {
    **{name.replace("ó", "o"): code for code, names in NAMES.items() for name in names[:2]},
    **dict.fromkeys(("peso", "pesos"), PESO),
    **BY_CODE,
    **{code.lower(): code for code in NAMES},
}
BY_NATION = {
    **{"mexicano": "MXN", "argentino": "ARS", "chileno": "CLP", "colombiano": "COP", "cubano": "CUP"},
    **{"dominicano": "DOP", "uruguayo": "UYU", "estadounidense": "USD", "americano": "USD", "canadiense": "CAD"},
}
"""What follows the name in "30 pesos chilenos"."""
BY_PREFIX = {"us": "USD", "mx": "MXN", "ar": "ARS", "col": "COP", "rd": "DOP", "ca": "CAD"}
"""What stands before the sign in `US$30`."""
SUBUNITS = ("centimo", "centimos", "centavo", "centavos", "penique", "peniques", "¢")


def dollar_sign(conventions: Conventions) -> str:
    return PESOS.get(conventions.region or "", conventions.dollar)


def peso(conventions: Conventions) -> str:
    return PESOS.get(conventions.region or "", "MXN")
