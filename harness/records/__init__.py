"""Everything that a job stores, each with its format version."""
