"""The functions and methods that the language knows. Each is one row of a table."""

from . import arithmetic, iterators, methods, number_theory, reductions  # noqa: F401  (for their rows)
from .table import FUNCTIONS, METHODS, follow, manual

__all__ = ["FUNCTIONS", "METHODS", "follow", "manual"]
