"""The names of numbers, months, days and letters, as they are written. Reading and speaking both use them."""

import unicodedata

SMALL = (
    *("cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "once", "doce"),
    *("trece", "catorce", "quince", "dieciséis", "diecisiete", "dieciocho", "diecinueve", "veinte", "veintiuno"),
    *("veintidós", "veintitrés", "veinticuatro", "veinticinco", "veintiséis", "veintisiete", "veintiocho"),
    "veintinueve",
)
TENS = ("", "", "veinte", "treinta", "cuarenta", "cincuenta", "sesenta", "setenta", "ochenta", "noventa")
HUNDREDS = (
    *("", "ciento", "doscientos", "trescientos", "cuatrocientos"),
    *("quinientos", "seiscientos", "setecientos", "ochocientos", "novecientos"),
)
ORDINALS = ("primero", "segundo", "tercero", "cuarto", "quinto", "sexto", "séptimo", "octavo", "noveno", "décimo")
MONTHS = (
    *("enero", "febrero", "marzo", "abril", "mayo", "junio"),
    *("julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre"),
)
WEEKDAYS = ("lunes", "martes", "miércoles", "jueves", "viernes", "sábado", "domingo")
_LETTER_NAMES = (
    *("a", "be", "ce", "de", "e", "efe", "ge", "hache", "i", "jota", "ka", "ele", "eme", "ene", "eñe", "o", "pe"),
    *("cu", "erre", "ese", "te", "u", "uve", "uve doble", "equis", "i griega", "zeta"),
)
LETTERS = dict(zip("ABCDEFGHIJKLMNÑOPQRSTUVWXYZ", _LETTER_NAMES, strict=True))
_LINKING = (
    "a al ante antes con de del desde despues en entre hacia hasta menos mas para por porque segun sin sobre tras y e "
    "o u ni pero pues que si no ya es son era fue esta estan sera tiene ha he se me te le les nos lo el la los las mi "
    "mis tu tus su sus este esa ese esos esas estos estas un una hoy ayer manana ahora aqui entonces gracias correcto "
    "verdad vale exactamente tambien cada como cuando"
)
LINKING_WORDS = tuple(_LINKING.split())
"""After a number, they are not what it counts."""


def unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
