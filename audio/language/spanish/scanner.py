"""Spanish, as the shared readers see it."""

import re
from dataclasses import replace

from ..lexemes import Lexeme, lexemes_of
from ..vocabulary import Vocabulary
from .addresses import ABBREVIATIONS, read_address
from .currencies import NAMES
from .dates import WEEKDAYS, date_with_month_name
from .letters import ONE_LETTER_WORDS, TWO_WORD_NAMES, read_letter
from .lexicon import LINKING_WORDS, unaccented
from .names import hinted_type
from .number_words import NumberReader
from .times import read_time

_ACCENT_OR_NONE = str.maketrans({unaccented(letter): f"[{unaccented(letter)}{letter}]" for letter in "áéíóúñ"})
_NOT_COUNTED = "|".join(LINKING_WORDS).translate(_ACCENT_OR_NONE)
_WORDS = Vocabulary(
    weekdays=WEEKDAYS,
    before_date=("el", "dia"),
    between_date_and_time=("", "del"),
    article=("el", "la"),
    plus="mas",
    half=re.compile(r"medi[oa]\b", re.IGNORECASE),
    and_a_half=re.compile(r"y medi[oa]\b", re.IGNORECASE),
    at_sign="arroba",
    symbols={"punto": ".", "guion bajo": "_", "barra baja": "_", "guion": "-", "guion medio": "-", "mas": "+"},
    spellings={
        **{"&": "y", "@": "arroba", "#": "numero", "num": "numero", "okay": "ok", "okey": "ok", "ud": "usted"},
        **{"€": "euros", "euro": "euros", "dolar": "dolares", "sr": "senor", "sra": "senora", "dr": "doctor"},
        **{"dra": "doctora", "kg": "kilos", "km": "kilometros", **ABBREVIATIONS},
    },
    currency_names={code: unaccented(names[1]) for code, names in NAMES.items()},
    one_letter_words=ONE_LETTER_WORDS,
    yes="si",
    no="no",
    conjunction="y",
    one="uno",
    before_pronoun_one=re.compile(r"\b(cada|que|si|cuando|solo|hay) $", re.IGNORECASE),
    no_rank=("primer", "primero", "primera", "segundo", "segunda", "cuarto"),
    counted=re.compile(rf" ?%| por ciento| (?!(?:{_NOT_COUNTED})\b)[^\W\d]", re.IGNORECASE),
    about_money=re.compile(
        r"\b(?:saldo|pag[aoóu]|deb[eo]|deuda|cuesta|cost|cobr|cargo|total|importe|monto|precio|reembols|env[ií]|transf"
        r"|factura|recibo|tarifa|dep[oó]sit|retir|abon)",
        re.IGNORECASE,
    ),
    names_digits=re.compile(
        r"\b(?:pin|nip|c[oó]digo|clave|n[uú]mero|d[ií]gitos|termina\w*|referencia|cuenta|tarjeta|extensi[oó]n|llame)\b"
        r"[^.?!]*$",
        re.IGNORECASE,
    ),
    hinted_type=hinted_type,
)
_PAIRS = {name: name for name in (*TWO_WORD_NAMES, *_WORDS.symbols)} | {"por ciento": "%", "por cien": "%"}
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_WHOLE_CURRENCY = re.compile(r" ?(?:\$|pesos|d[oó]lares)", re.IGNORECASE)


class SpanishScanner(NumberReader):
    words = _WORDS
    date_with_month_name = date_with_month_name
    time = read_time
    address = read_address
    letter = read_letter

    def cut(self, text: str) -> list[Lexeme]:
        """A comma before one or two digits is a decimal one in every country, since recognisers write it so."""
        lexemes: list[Lexeme] = []
        for lexeme in lexemes_of(text, decimal_comma=True):
            pair = _PAIRS.get(f"{lexemes[-1].text} {lexeme.text}") if lexemes and lexeme.gap == " " else None
            if pair and not (lexeme.text == "cien" and re.match(r" [^\W\d]", text[lexeme.end : lexeme.end + 2])):
                lexemes[-1] = replace(lexemes[-1], text=pair, end=lexeme.end)
            elif text[lexeme.start : lexeme.end] in ("º", "ª"):  # An ordinal's mark is no letter of a code.
                lexemes.append(replace(lexeme, text="º"))
            else:
                lexemes.append(self._settled(text, lexeme))
        return lexemes

    def _settled(self, text: str, lexeme: Lexeme) -> Lexeme:
        """Only the country tells `1.250` from `1,250`. Pesos and dollars never have three decimals."""
        if not (written := _THOUSANDS_OR_DECIMALS.fullmatch(text, lexeme.start, lexeme.end)):
            return lexeme
        is_money = "$" in text[max(lexeme.start - 2, 0) : lexeme.start] or _WHOLE_CURRENCY.match(text, lexeme.end)
        is_decimal = (written[1] == ",") == bool(self.conventions.decimal_comma) and not is_money
        return replace(lexeme, text=written[0].replace(written[1], "." * is_decimal))

    def spelling(self, at: int) -> str:
        """A recogniser accents the names in an address."""
        return unaccented(self.written(at).lower())


SCANNER = SpanishScanner
