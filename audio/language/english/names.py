"""What a slot's name says about the type of its value."""

import re

from ..value import ValueType

_HINTS = {
    ValueType.DATE: "date dob birthday birthdate birth born",
    ValueType.TIME: "time",
    ValueType.MONEY: "amount price cost fee fare balance payment rent salary budget tip",
    ValueType.NUMBER: "quantity qty count size age guests people seats passengers nights day month year rating total",
    ValueType.PHONE: "phone telephone mobile cell tel fax callback",
    ValueType.EMAIL: "email",
    ValueType.ADDRESS: "address street",
    ValueType.DIGITS: "pin account card zip zipcode digits ssn cvv otp routing extension",
    ValueType.CODE: "code postcode reference ref id confirmation plate serial sku seat",
    ValueType.TEXT: "username login handle password url website version",
}
_TYPES = {word: type for type, words in _HINTS.items() for word in words.split()}


def hinted_type(name: str) -> ValueType | None:
    """The last word that names a type wins, so `payment_date` is a date and `email_address` an email."""
    words = words_in_name(name)
    if "email" in words:
        return ValueType.EMAIL
    if "of" in words:
        head = words[: words.index("of")]
        if head[-1:] == ["number"]:
            return ValueType.NUMBER
        words = head
    unhinted = ValueType.CODE if words[1:] and words[-1] == "number" else None
    return next((_TYPES[word] for word in reversed(words) if word in _TYPES), unhinted)


def is_about_birth(name: str) -> bool:
    return any(word in ("dob", "born", "nacimiento") or word.startswith("birth") for word in words_in_name(name))


def words_in_name(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
