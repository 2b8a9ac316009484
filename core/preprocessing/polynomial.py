"""The powers and products that let a boundary bend."""

import numpy as np

from ..utils.arrays import Floats


def polynomial_terms(X: Floats, degree: int) -> Floats:
    """Every x₁ⁱ·x₂ʲ with 1 ≤ i + j ≤ degree, lowest first. (n, 2) -> (n, degree·(degree + 3)/2)."""
    terms = np.empty((degree * (degree + 3) // 2, len(X)))
    terms[:2] = X.T
    for power in range(2, degree + 1):  # x₁ times each term of the last degree, and then x₂ᵖ
        first = (power - 1) * (power + 2) // 2
        np.multiply(terms[first - power : first], terms[0], out=terms[first : first + power])
        terms[first + power] = terms[first - 1] * terms[1]
    return terms.T
