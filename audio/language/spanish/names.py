"""What a slot's Spanish name says about the type of its value."""

import re

from ..value import ValueType
from .lexicon import unaccented

_HINTS = {
    ValueType.DATE: "fecha nacimiento",
    ValueType.TIME: "hora",
    ValueType.MONEY: "importe monto precio coste costo saldo tarifa propina",
    ValueType.NUMBER: "cantidad edad personas comensales noches dias unidades",
    ValueType.PHONE: "telefono movil celular",
    ValueType.EMAIL: "correo",
    ValueType.ADDRESS: "direccion calle domicilio",
    ValueType.DIGITS: "cuenta tarjeta digitos",
    ValueType.CODE: "codigo referencia matricula localizador dni nif pedido poliza contrato",
    ValueType.TEXT: "usuario contrasena",
}
_TYPES = {word: type for type, words in _HINTS.items() for word in words.split()}


def hinted_type(name: str) -> ValueType | None:
    """The first word names the type, so `fecha_de_pedido` is a date and `tipo_de_cuenta` is no number."""
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", unaccented(name))]
    if "correo" in words:
        return ValueType.EMAIL
    named = [word for word in words if word not in ("numero", "num", "de", "ultimos", "nueva", "nuevo")]
    return _TYPES.get(named[0]) if named else None
