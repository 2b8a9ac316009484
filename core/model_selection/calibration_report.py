"""How well out-of-fold probabilities are calibrated: a slope, an intercept and a smooth curve."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..imbalance.correction import refitted_shift
from ..inference.estimates import estimate, gram_matrix
from ..logistic.links import sigmoid
from ..preprocessing.terms import Spline
from ..utils.arrays import Floats, Ints
from ..utils.distributions import Z_95
from .expectations import Interval

POINTS = 80
TRIMMED = 0.002  # of the rows at each end, where the curve would rest on a row or two
ROWS_FOR_A_SPLINE = 20  # of the rarer class


@dataclass(frozen=True, eq=False)
class SmoothCalibration:
    """The share of rows that are positive at each `predicted` probability, with a 95% band."""

    predicted: Floats
    observed: Floats
    low: Floats
    high: Floats


def slope_and_intercept(y: Ints, z: Floats, clusters: Ints | None) -> tuple[Interval, float] | None:
    """The weight of z in a logistic regression of y, and the δ that makes mean σ(z + δ) right.

    They are 1 and 0 for calibrated log-odds z (n,). None if the classes do not overlap.
    """
    if (fitted := _regress(y, z[:, None], clusters)) is None:
        return None
    slope, margin = fitted[0][1], Z_95 * np.sqrt(fitted[1][1, 1])
    return (slope, slope - margin, slope + margin), refitted_shift(z, y)


def smooth_calibration(y: Ints, z: Floats, clusters: Ints | None) -> SmoothCalibration | None:
    """A logistic regression of y on a natural spline of z, or on z alone if a class is small."""
    grid = np.linspace(np.quantile(z, TRIMMED), np.quantile(z, 1 - TRIMMED), POINTS)
    curved = [Spline.fit(0, z)] * int(np.bincount(y, minlength=2).min() >= ROWS_FOR_A_SPLINE)
    for spline in (*curved, Spline(0, knots=())):
        X, at = (np.vstack([v, spline.columns({0: v[None]})]).T for v in (z, grid))
        if fitted := _regress(y, X, clusters):
            (theta, covariance), rows = fitted, np.c_[np.ones(POINTS), at]
            centre, margin = rows @ theta, Z_95 * np.sqrt(np.sum(rows @ covariance * rows, axis=1))
            return SmoothCalibration(
                *map(sigmoid, (grid, centre, centre - margin, centre + margin))
            )
    return None


def _regress(y: Ints, X: Floats, clusters: Ints | None) -> tuple[Floats, Floats] | None:
    """θ, the intercept first, and its covariance, if every part of it has an estimate."""
    try:
        fit = estimate(
            X, y, gram_matrix(X), np.zeros(len(y), dtype=bool), np.ones(len(y)), clusters
        )
    except InputError:
        return None
    is_known = not (fit.decided.any() or len(fit.free)) and np.isfinite(fit.covariance).all()
    return (fit.theta, fit.covariance) if is_known else None
