"""Cholesky's factor, and inverses by way of it, which are quicker than NumPy's own."""

import numpy as np

from .arrays import Floats
from .supervision import checkpoint, stoppable

MIN_HALF = 16  # rows; a smaller triangle is inverted whole


def cholesky(A: Floats) -> Floats:
    """The lower triangle L for which A = LLᵀ. Raises LinAlgError if there is none."""
    return np.asarray(stoppable(np.linalg.cholesky, A), dtype=float)


def positive_definite_inverse(A: Floats) -> Floats:
    """A⁻¹ = L⁻ᵀL⁻¹, where A = LLᵀ. Raises LinAlgError if there is no such L."""
    root = triangular_inverse(cholesky(A))
    return np.asarray(stoppable(np.matmul, root.T, root))


def triangular_inverse(lower: Floats) -> Floats:
    """L⁻¹ by halves, as NumPy's own inverse would work through all the zeros."""
    half = len(lower) // 2
    if half < MIN_HALF:
        return np.asarray(np.linalg.inv(lower), dtype=float)
    inverse = np.zeros_like(lower)
    first = inverse[:half, :half] = triangular_inverse(lower[:half, :half])
    last = inverse[half:, half:] = triangular_inverse(lower[half:, half:])
    checkpoint()
    inverse[half:, :half] = -last @ lower[half:, :half] @ first
    return inverse
