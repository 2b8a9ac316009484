"""What a solver sees from one point: gradient, Hessian, and Newton's step as least squares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..logistic.links import Sigmoid, sigmoid_slope
from ..logistic.objective import Objective
from ..solvers.quadratic import solve, unit_diagonal
from ..utils.arrays import Floats

SINGULAR = 1e-13
MAX_LOG_ODDS = 300
ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


class Inspection:
    """J at θ and the derivatives of its smooth part. Eigenvalues rise; `axes` has one a column.

    With an `estimate` of the Hessian, it is the local picture that the estimate gives.
    """

    def __init__(
        self, objective: Objective, theta: ArrayLike, estimate: Floats | None = None
    ) -> None:
        point = objective.at(theta)
        self.theta, self.value, self.gradient = point.theta, point.value, point.gradient
        self.hessian = point.hessian if estimate is None else estimate
        self.eigenvalues, self.axes = np.linalg.eigh(self.hessian)
        # On a unit diagonal, or features in very different units would pass for copies.
        scaled = np.linalg.eigvalsh(unit_diagonal(self.hessian)[0])
        self.eigenvalues[(scaled < SINGULAR) | (self.eigenvalues < 1e-100)] = 0
        self.newton_step = -solve(self.hessian, self.gradient)

    @property
    def is_singular(self) -> bool:
        return bool(self.eigenvalues[0] == 0)

    @property
    def condition_number(self) -> float:
        """The largest eigenvalue over the smallest."""
        return np.inf if self.is_singular else float(self.eigenvalues[-1] / self.eigenvalues[0])

    def ellipse(self) -> Floats:
        """The quadratic model's contour through θ, centred on Newton's target θ + δ. (121, 2).

        It is the set of u with (u − θ − δ)ᵀH(u − θ − δ) = δᵀHδ, and has no points if H is singular.
        """
        if len(self.theta) != 2:
            raise InputError("An ellipse can be drawn only for a problem with two parameters.")
        size = np.sqrt(abs(self.gradient @ self.newton_step))
        return self.theta + self.newton_step + size * self.unit_ellipse()

    def unit_ellipse(self) -> Floats:
        """The v with vᵀHv = 1, which is long where J curves little. (121, 2), or none."""
        if self.is_singular:
            return np.empty((0, 2))
        return (CIRCLE / np.sqrt(self.eigenvalues)) @ self.axes.T


@dataclass(frozen=True, eq=False)
class Irls:
    """One round of iteratively reweighted least squares. `step` leads from θ to the round's fit."""

    weights: Floats
    response: Floats
    step: Floats


def irls(objective: Objective, theta: ArrayLike) -> Irls:
    """Regress the working response z + (y − p)/S on X, with sample weights S = p(1 − p).

    An L2 penalty makes that a ridge regression. Either way, the step is Newton's.
    """
    if not isinstance(objective.link, Sigmoid):
        raise InputError("Reweighted least squares is shown for two classes only.")
    point = objective.at(theta)
    z = point.scores[0]
    bounded = z.clip(-MAX_LOG_ODDS, MAX_LOG_ODDS)  # or 1/S would overflow
    weights = sigmoid_slope(bounded)
    response = z - objective.link.residuals(bounded, objective.Y[0]) / weights
    c = weights * objective.weights
    gram = objective.with_ridge(objective.design.gram(c))
    fitted = solve(gram, objective.design.transposed_dot(c * response))
    return Irls(weights, response, fitted - point.theta)
