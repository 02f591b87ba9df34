"""Spanish: how it writes and says values."""

from ..languages import Language

_VOICES = ("kokoro:ef_dora", "kokoro:em_alex", "kokoro:em_santa")

LANGUAGE = Language("es", "Spanish", _VOICES, __name__, greeting="Hola. ¿En qué puedo ayudarle?")
