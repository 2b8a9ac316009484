"""Tests of several coefficients at once."""

import math

import numpy as np

from ..utils.arrays import Floats

MIN_EIGENVALUE = 1e-12  # of a matrix of correlations: any less is rounding


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """P(χ² > statistic), from Q(a + 1, x) = Q(a, x) + xᵃe⁻ˣ/Γ(a + 1) at x = statistic/2."""
    if not (x := statistic / 2) > 0:
        return np.nan if np.isnan(x) else 1.0
    orders = np.arange(freedom % 2 / 2, freedom / 2)
    steps = (math.exp(a * math.log(x) - x - math.lgamma(a + 1)) for a in orders)
    return min(math.erfc(math.sqrt(x)) * (freedom % 2) + sum(steps), 1.0)


def wald_statistic(theta: Floats, covariance: Floats) -> float:
    """θᵀV⁻¹θ. It is NaN if V is singular, as it is with fewer clusters than coefficients."""
    if not (np.isfinite(covariance).all() and (covariance.diagonal() > 0).all()):
        return np.nan
    if len(theta) == 1:
        return float(theta[0] ** 2 / covariance[0, 0])
    errors = np.sqrt(covariance.diagonal())
    values, vectors = np.linalg.eigh(covariance / np.outer(errors, errors))
    if values[0] < MIN_EIGENVALUE:
        return np.nan
    return float(np.sum((theta / errors @ vectors) ** 2 / values))
