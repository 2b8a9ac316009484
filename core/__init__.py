"""All of Logit Lab's mathematics, in NumPy."""

from .errors import InputError

__all__ = ["InputError"]
