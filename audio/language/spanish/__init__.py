"""Spanish: how it writes and says values."""

from ..languages import Language

_VOICES = ("kokoro:ef_dora", "kokoro:em_alex", "kokoro:em_santa")
_TELLING_WORDS = (
    "quiero quisiera queria necesito tengo puedo puede llamo hablar pagar cancelar saber debo cuanto cuando donde como "
    "cual que una mi mis por para con este esta estoy es hola buenos buenas gracias cuenta tarjeta factura saldo cita"
)

LANGUAGE = Language(
    "es",
    "Spanish",
    _VOICES,
    __name__,
    greeting="Hola. ¿En qué puedo ayudarle?",
    check_phrase="Quiero consultar el saldo de mi cuenta.",
    telling_words=_TELLING_WORDS,
)
