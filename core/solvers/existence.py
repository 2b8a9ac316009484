"""Whether an unpenalised J has a minimum at all, judged from where a solver has got to."""

import numpy as np

from ..logistic.separation import recession_direction
from ..point import Point
from ..utils.arrays import Floats
from ..utils.supervision import stoppable
from .quadratic import FLAT, unit_diagonal


def separates(point: Point) -> bool:
    """Whether every row is on its own side. If so, scaling θ up lowers J for ever."""
    J = point.objective
    return bool(J.link.margins(point.scores, J.Y).min() > 1e-6)


def has_no_minimum(point: Point) -> bool:
    """Whether some direction helps a row and harms none, so that no finite fit exists.

    Newton's step usually settles it. The step makes the linearised gradient zero. If it moves no
    margin by as much as 1, every linearised residual keeps its sign, and residuals of the right
    signs can only cancel when the classes overlap. Doubtful cases go to a linear programme.
    """
    if separates(point):
        return True
    J = point.objective
    step, flat_axes = _newton_step(point)
    gains = J.link.margins(J.scores(step), J.Y)
    # Newton's step says nothing of a flat axis, unless it is flat because columns are redundant.
    idle = all(np.abs(J.link.margins(J.scores(axis), J.Y)).max() < 1e-5 for axis in flat_axes)
    if idle and np.abs(gains).max() < 0.4:
        return False
    return recession_direction(J) is not None


def _newton_step(point: Point) -> tuple[Floats, Floats]:
    """−H⁻¹g along the axes on which J curves, and the axes (k, size) on which it is flat."""
    inverse, size = point.inverse_hessian, len(point.theta)
    # On a unit diagonal, every curvature lies between 1/trace(H⁻¹) and trace(H), which is `size`.
    # Most fits have no flat axis, and this shows it sooner than the eigenvalues do.
    if inverse is not None and inverse.diagonal() @ point.hessian.diagonal() < 0.1 / FLAT / size:
        return -inverse @ point.gradient, np.empty((0, size))
    scaled, scale = unit_diagonal(point.hessian)
    curvatures, axes = stoppable(np.linalg.eigh, scaled)
    axes, curved = axes.T / scale, curvatures > 10 * FLAT * max(curvatures[-1], 1)
    return -(axes[curved] @ point.gradient / curvatures[curved]) @ axes[curved], axes[~curved]
