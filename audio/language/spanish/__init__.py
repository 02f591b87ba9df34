"""Spanish: how it writes and says values."""

from ..languages import Language

LANGUAGE = Language("es", "Spanish", ("kokoro:ef_dora", "kokoro:em_alex", "kokoro:em_santa"), __name__)
