"""Values in text: their types, and how each language writes and says them."""

from .languages import Language, language_of
from .reading import find_values, read_value
from .value import Value, ValueType

__all__ = ["Language", "Value", "ValueType", "find_values", "language_of", "read_value"]
