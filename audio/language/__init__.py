"""Values in text: their types, and how each language writes and says them."""

from .reading import find_values, read_value
from .value import Value, ValueType

__all__ = ["Value", "ValueType", "find_values", "read_value"]
