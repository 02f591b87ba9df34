"""Reading Spanish street addresses: `C/ Mayor, n.º 15`, "calle Mayor quince"."""

from ..scanner import Found, Scanner
from ..value import ValueType

ABBREVIATIONS = {
    **{"av": "avenida", "avda": "avenida", "pza": "plaza", "ctra": "carretera", "blvd": "bulevar", "col": "colonia"},
    **{"depto": "departamento", "dpto": "departamento", "izq": "izquierda", "izda": "izquierda", "dcha": "derecha"},
}
_BEFORE_NUMBER = ("numero", "num", "no", "#")


def read_address(scanner: Scanner, at: int) -> Found | None:
    """Only a text that is known to be one. In prose, its words and numbers are compared one by one."""
    if not scanner.is_whole:
        return None
    words: list[str] = []
    index = at
    while word := scanner.word(index):
        if number := scanner.ordinal(index) or scanner.quantity(index):
            words.append(number.text)
            index = number.end
            continue
        is_sign = word == "n" and scanner.written(index + 1) == "º"
        if not (is_sign or (word in _BEFORE_NUMBER and scanner.quantity(index + 1))):
            words.append("calle" if word == "c" and index == at else ABBREVIATIONS.get(word, word))
        index += 1 + is_sign
    return scanner.found(ValueType.ADDRESS, " ".join(words), at, index)
