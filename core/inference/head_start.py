"""A start for a wide table's unpenalised fit, so close that Newton's method needs one Hessian.

H = XᵀSX/n, and each row's curvature S lies between 0 and ¼. In coordinates in which XᵀX/n is the
identity, H is therefore nearly round, and L-BFGS needs few steps however the columns correlate.
"""

from contextlib import suppress
from copy import copy
from itertools import islice

import numpy as np

from ..estimators.fitting import first_guess
from ..logistic.blocks import DesignMatrix
from ..logistic.objective import Objective
from ..solvers import Settings
from ..solvers.existence import separates
from ..solvers.lbfgs import lbfgs
from ..utils.arrays import Floats
from ..utils.triangular import cholesky, triangular_inverse

MIN_PARAMETERS = 100
ROWS_PER_SQUARE = 1 / 60  # With more rows than this for each parameter², Hessians are quicker.
MAX_STEPS = 40  # These take about as long as a Hessian.
SETTINGS = Settings(memory=MAX_STEPS, tolerance=2e-10)


class _WhitenedDesign(DesignMatrix):
    """XWᵀ, which is never multiplied out. Its parameters u stand for θ = Wᵀu."""

    def __init__(self, design: DesignMatrix, W: Floats) -> None:
        self.design, self.W = design, W

    def dot(self, runs: Floats) -> Floats:
        return self.design.dot(runs @ self.W)

    def transposed_dot(self, R: Floats) -> Floats:
        return self.design.transposed_dot(R) @ self.W.T


def head_start(objective: Objective, gram: Floats) -> Floats:
    """θ (d + 1,), given XᵀX of independent columns. Both have the intercept last."""
    start, rows = first_guess(objective), len(objective.X)
    if objective.size < MIN_PARAMETERS or rows > ROWS_PER_SQUARE * objective.size**2:
        return start
    with suppress(np.linalg.LinAlgError):  # H has a flat axis, which is for Newton's to judge
        start, is_done = _whitened_lbfgs(objective, start, gram / rows)
        if not is_done:  # S varies widely, as the classes are all but separable
            start, _ = _whitened_lbfgs(objective, start, objective.hessian(start))
    return start


def _whitened_lbfgs(objective: Objective, start: Floats, curvature: Floats) -> tuple[Floats, bool]:
    """L-BFGS in the coordinates that make `curvature` the identity. Says if it reached an end."""
    lower = cholesky(curvature)
    whitened, W = copy(objective), triangular_inverse(lower)
    whitened.design, whitened.parts = _WhitenedDesign(objective.design, W), []
    for point in islice(lbfgs(whitened.at(start @ lower), SETTINGS), MAX_STEPS):
        if is_done := separates(point) or np.linalg.norm(point.gradient) < SETTINGS.tolerance:
            break
    return point.theta @ W, bool(is_done)
