"""The gradient, the Hessian, Newton's step and one BFGS update, for θ = (w, b)."""

import numpy as np

from ...logistic.objective import Objective
from ...utils.arrays import Floats, Ints
from ..inspection import CIRCLE, Inspection, irls
from .likelihood import Likelihood


class Descent:
    """What a solver can work out at θ (2,), from the samples x (n,) and their labels y (n,)."""

    def __init__(self, x: Floats, y: Ints, theta: Floats) -> None:
        self.theta, self.model = theta, Likelihood(x, y, *theta)
        self.X = np.column_stack([x, np.ones(len(x))])
        self.objective = Objective(x, y)
        self.point = Inspection(self.objective, theta)
        self.irls = irls(self.objective, theta)
        self.residuals = self.model.p - y
        self.gradients = self.residuals[:, None] * self.X  # (pᵢ − yᵢ)·xᵢ, (n, 2)
        self.loss_slopes = self.residuals / self.model.slopes  # ∂Jᵢ/∂pᵢ
        self.expected, self.observed = self.X.T @ self.model.p, self.X.T @ y
        self.newton = theta + self.point.newton_step

    def gradient_map(self, thetas: Floats) -> Floats:
        """∇J over a grid of θ. (..., 2) -> (..., 2)."""
        residuals = self.objective.link.residuals(thetas @ self.X.T, self.objective.Y[0])
        return residuals @ self.X / len(self.X)

    def curvatures(self, v: Floats) -> Floats:
        """Sᵢᵢ·(xᵢᵀv)²: each sample's second derivative along v. Their mean is vᵀHv."""
        return self.model.slopes * np.square(self.X @ v)

    def taylor(self, steps: Floats) -> Floats:
        """Q(δ) = J + ∇Jᵀδ + ½·δᵀHδ. (..., 2) -> (...)."""
        slopes = self.point.gradient + steps @ self.point.hessian / 2
        return self.point.value + np.vecdot(slopes, steps)


class Secant:
    """BFGS's first update, from the estimate B = I, after a step s (2,)."""

    def __init__(self, descent: Descent, s: Floats) -> None:
        gradient = descent.point.gradient
        self.B = B = np.eye(2)
        self.s = s
        self.q = q = descent.objective.gradient(descent.theta + s) - gradient
        self.predicted = descent.point.hessian @ s  # q, if J were a quadratic
        # J is convex, so qᵀs is positive unless J is flat along s. BFGS then keeps B.
        curved = q @ s > 1e-12
        self.alpha = float(1 / (q @ s)) if curved else 0.0
        self.beta = float(-1 / (s @ B @ s)) if curved else 0.0
        self.added, self.removed = np.outer(q, q), np.outer(B @ s, B @ s)
        self.updated = B + self.alpha * self.added + self.beta * self.removed


def level_ellipse(matrix: Floats, level: float) -> Floats:
    """The δ for which ½·δᵀMδ equals the level: narrow where M curves most. (2, 2) -> (121, 2)."""
    curvatures, axes = np.linalg.eigh(matrix)
    radii = np.sqrt(2 * level / np.maximum(curvatures, 1e-6))
    return (CIRCLE * radii) @ axes.T
