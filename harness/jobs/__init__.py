"""One lifecycle, and a module for each command."""
