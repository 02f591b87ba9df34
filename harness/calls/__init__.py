"""Making and judging one call."""
