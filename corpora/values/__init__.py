"""When two ways of writing a value are the same one. Fixtures and the judge both go by it."""
