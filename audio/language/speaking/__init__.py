"""Written English as a caller says it."""
