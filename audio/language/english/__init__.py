"""How English writes and says each type of value."""
