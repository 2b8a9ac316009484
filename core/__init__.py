"""All of Logit Lab's mathematics, in NumPy."""

from .errors import InputError
from .tables.reading import read_table

__all__ = ["InputError", "read_table"]
