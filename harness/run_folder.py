"""The released path of these names."""

from .records.run_folder import Run, load_run

__all__ = ["Run", "load_run"]
