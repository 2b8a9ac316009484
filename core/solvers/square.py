"""Newton's method with no Hessian, for when rows and columns are both too many to make one.

Conjugate gradients find each step from products Hv, each of which costs no more than a gradient.
They need few when the columns share a scale and the penalty is not tiny.
"""

import math
from collections.abc import Generator

import numpy as np

from ..arrays import Floats
from ..objective import Objective
from ..point import LARGEST_HESSIAN, Point
from .line_search import backtrack

SHORTEST_SIDE = 250
MOST_STEPS = 20
MOST_PRODUCTS = 70  # for one step
ROUGHEST = 0.1  # the share of the gradient that a step may leave unexplained


def is_square(J: Objective) -> bool:
    """Whether `truncated_newton` can take J, and is likely to beat a Hessian."""
    shorter, longer = sorted(J.X.shape)
    pays = SHORTEST_SIDE <= shorter < LARGEST_HESSIAN and 100 * longer <= shorter**2
    only_l2 = J.penalty.l2 > 0 and not J.penalty.l1
    return pays and only_l2 and len(J.Y) == 1 and J.intercept


def truncated_newton(point: Point, tolerance: float) -> Generator[Point, None, Point]:
    """Step for as long as conjugate gradients are quick. Returns the point that it got to."""
    model = _Quadratic(point)
    for _ in range(MOST_STEPS):
        if not 0 < model.error < math.inf:
            break
        # A step need be exact only near the end, and then no more so than the tolerance asks.
        share = min(max(math.sqrt(model.error), tolerance / model.error / 2), ROUGHEST)
        step = model.step(share)
        if step is None or (moved := backtrack(point, step)) is point:
            break
        point, model = moved, _Quadratic(moved)
        point.error = model.error
        yield point
    return point


class _Quadratic:
    """J's quadratic model at a point, with each column measured from its mean m, weighted by S.

    That parts the intercept from the weights: their Hessian is H = (X − m)ᵀS(X − m) + l2·I, and
    its own is ΣS. As H ≥ l2·I, `error` is a bound on Newton's decrement.
    """

    def __init__(self, point: Point) -> None:
        self.J = J = point.objective
        (curvature,) = J.link.curvatures(point.scores)
        self.S = curvature * J.shares
        self.means = self.S.dot(J.X) / self.S.sum()
        slopes, slope_of_b = point.gradient[:-1], point.gradient[-1]
        self.slopes = slopes - slope_of_b * self.means
        self.step_of_b = -slope_of_b / self.S.sum()
        fall = self.slopes.dot(self.slopes) / J.penalty.l2 - slope_of_b * self.step_of_b
        self.error = math.sqrt(fall / point.value)

    def times(self, v: Floats) -> Floats:
        """Hv. The second m drops out, since S(X − m)v sums to zero. (d,) -> (d,)."""
        J = self.J
        J.meter.rows += len(J.X)
        return (self.S * (J.X.dot(v) - self.means.dot(v))).dot(J.X) + J.penalty.l2 * v

    def step(self, share: float) -> Floats | None:
        """A change of θ with ‖Hw + g‖ ≤ share·‖g‖, or None if that takes too many products."""
        w, left = np.zeros_like(self.slopes), -self.slopes
        direction, size = left, left.dot(left)
        enough = share**2 * size
        for _ in range(MOST_PRODUCTS):
            if size <= enough:
                return np.append(w, self.step_of_b - self.means.dot(w))
            product = self.times(direction)
            length = size / direction.dot(product)
            w, left = w + length * direction, left - length * product
            last, size = size, left.dot(left)
            direction = left + size / last * direction
        return None
