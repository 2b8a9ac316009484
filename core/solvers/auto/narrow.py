"""Newton's method on many rows of few columns, where even a Hessian of every row comes cheap.

From a sample's fit the error falls as 10⁻², 10⁻³, 10⁻⁶, so three readings of the rows are usually
enough. Those that make a Hessian are in single precision. The last never is, so that changes only
the route.
"""

import math
from collections.abc import Generator

import numpy as np

from ...logistic.links import sigmoid
from ...logistic.objective import Objective
from ...point import Point
from ...utils.arrays import Floats
from ...utils.parallel import parallel_blocks
from ..line_search import predicted_decrease
from ..quadratic import model_step, unit_diagonal

MAX_COLUMNS = 60  # with more, a Hessian takes longer than the readings that it saves
BLOCK_CELLS = 200_000
MIN_CURVATURE = 1e-4  # on a unit diagonal; single precision would blur an axis that is flatter
MAX_ERROR = 0.3  # farther out, a full step may overshoot
NEAR = 0.005  # an error below which the Hessian is kept
GOOD_PROGRESS = 0.25  # each step must cut the error to this fraction


def is_narrow(J: Objective) -> bool:
    return J.design.is_tall and len(J.Y) == 1 and J.intercept and J.columns <= MAX_COLUMNS


def narrow_newton(point: Point, value: float, tolerance: float) -> Generator[Point, None, Point]:
    """Take full steps while they work, and return the last good point. J is about `value`."""
    J, last_good, last_error = point.objective, point.theta, MAX_ERROR / GOOD_PROGRESS
    while True:
        if is_rough := last_error > NEAR:
            point.gradient, hessian = rough_derivatives(J, point.theta)
            if not _is_sound(hessian):
                return J.at(last_good)
        step = model_step(point, hessian)
        error = math.sqrt(abs(predicted_decrease(point, step)) / value)
        if not error < GOOD_PROGRESS * last_error:
            return J.at(last_good)
        moved = point.moved(step)
        if not is_rough:
            point.error = error
            yield point
            # A kept Hessian leaves twice the share of the error that it first left. Allow double.
            moved.error = 4 * (error / last_error) * error
            if moved.error <= tolerance:  # the last step needs no pass over the data to check it
                yield moved
        point, last_good, last_error = moved, point.theta, error


def rough_derivatives(J: Objective, theta: Floats) -> tuple[Floats, Floats]:
    """∇J and ∇²J in single precision, from one reading of the rows."""
    n, single, terms = len(J.X), theta.astype(np.float32), {}

    def add(rows: slice) -> None:
        X, y = J.X[rows].astype(np.float32), J.Y[0, rows].astype(np.float32)
        s = (n * J.weights[rows]).astype(np.float32)
        with np.errstate(all="ignore"):  # values that overflow leave the Hessian unsound
            p = sigmoid(X.dot(single[:-1]) + single[-1])
            residuals, roots = s * (p - y), np.sqrt(s * p * (1 - p))
            gradient = np.append(residuals.dot(X), residuals.sum())
            X *= roots[:, None]
            hessian = np.empty((J.size, J.size))
            hessian[:-1, :-1], hessian[-1, -1] = X.T.dot(X), roots.dot(roots)
            hessian[-1, :-1] = hessian[:-1, -1] = roots.dot(X)
        terms[rows.start] = gradient.astype(float), hessian

    J.count_pass()
    parallel_blocks(add, n, BLOCK_CELLS // J.size)
    in_order = [terms[first] for first in sorted(terms)]  # whichever core made each
    gradient, hessian = (np.sum(each, axis=0) / n for each in zip(*in_order, strict=True))
    return gradient + J.ridge * theta, J.with_ridge(hessian)


def _is_sound(hessian: Floats) -> bool:
    scaled = unit_diagonal(hessian)[0]
    return bool(np.isfinite(scaled).all() and np.linalg.eigvalsh(scaled)[0] > MIN_CURVATURE)
