"""Firth's fit (1993), which maximises ℓ(θ) + ½·log|XᵀSX|, where S = diag(p(1 − p)).

The second term falls without limit as probabilities near 0 and 1, so the estimates are finite
even under separation, and most of their bias in small samples is gone. Here X (n, d) includes
the intercept's column of ones, and row i stands for weights[i] cases.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..utils.arrays import Floats, Ints
from ..utils.caching import cached
from ..utils.supervision import stoppable
from .links import cross_entropy, sigmoid, sigmoid_slope

MAX_ITERATIONS = 1000
MAX_HALVINGS = 40
TOLERANCE = 1e-13  # of twice the gain that the next step promises
ROUNDING = 1e-14  # as a share of the likelihood


@dataclass(frozen=True, eq=False)
class FirthPoint:
    """The penalised likelihood at one θ (d,), and what a step from there needs."""

    X: Floats
    y: Ints
    weights: Floats
    theta: Floats

    def at(self, theta: Floats) -> "FirthPoint":
        return FirthPoint(self.X, self.y, self.weights, theta)

    @cached
    def log_odds(self) -> Floats:
        return self.X @ self.theta

    @cached
    def variances(self) -> Floats:
        """p(1 − p), (n,)."""
        return sigmoid_slope(self.log_odds)

    @cached
    def information(self) -> Floats:
        return self._gram(self.weights * self.variances)

    @cached
    def likelihood(self) -> float:
        sign, log_determinant = stoppable(np.linalg.slogdet, self.information)
        loss = self.weights @ cross_entropy(self.log_odds, self.y)
        return float(log_determinant / 2 - loss) if sign > 0 else -np.inf

    @cached
    def leverages(self) -> Floats:
        """The diagonal h (n,) of the hat matrix."""
        distances = np.vecdot(self.X @ stoppable(np.linalg.inv, self.information), self.X)
        return np.clip(self.weights * self.variances * distances, 0, 1)

    @cached
    def residuals(self) -> Floats:
        """y − p + h·(½ − p): it is as if each row had h/2 more cases of each class."""
        p = sigmoid(self.log_odds)
        return self.weights * (self.y - p) + self.leverages * (0.5 - p)

    @cached
    def gradient(self) -> Floats:
        return self.residuals @ self.X

    @cached
    def covariance(self) -> Floats:
        """The inverse of the information, with those added cases counted."""
        return stoppable(
            np.linalg.inv, self._gram((self.weights + self.leverages) * self.variances)
        ).astype(float)

    def _gram(self, c: Floats) -> Floats:
        B = self.X * np.sqrt(c)[:, None]
        return B.T @ B


def maximise(
    point: FirthPoint, held: Floats | None = None, on_step: Callable[[], object] = lambda: None
) -> FirthPoint:
    """Newton's method from `point`. The combinations `held` (k, d) of θ keep their values."""
    for _ in range(MAX_ITERATIONS):
        on_step()
        step = point.covariance @ point.gradient
        if held is not None:
            step -= shortest_move(point.covariance, held, held @ step)
        promise = point.gradient @ step
        if promise < TOLERANCE + ROUNDING * abs(point.likelihood):
            return point
        trials = (point.at(point.theta + step / 2**k) for k in range(MAX_HALVINGS))
        if (better := next((t for t in trials if t.likelihood > point.likelihood), None)) is None:
            return point  # Rounding hides whatever gain is left.
        point = better
    raise InputError("Firth's fit did not settle. Untick similar columns, or use fewer terms.")


def shortest_move(covariance: Floats, combinations: Floats, change: Floats) -> Floats:
    """The move of θ that changes Cθ so, for C (k, d), at least cost: VCᵀ(CVCᵀ)⁻¹·change."""
    directions = covariance @ combinations.T
    return directions @ np.linalg.solve(combinations @ directions, change)
