"""Small samples of rows that stand in for a tall objective."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...logistic.objective import Objective
from ...point import Point
from ...utils.arrays import Bools, Floats
from ...utils.caching import cached

SAMPLE_EVERY = 12  # rows; the first Hessian then costs about as much as a gradient
ROWS_PER_PARAMETER = 15  # fewer would make it too noisy to steer by
MIN_ROWS = 1000
PILOT_ROWS = 1000  # enough to see which columns are almost constant
RARE = 0.01


class RowSampler:
    """Draws about `size` rows, weighted so that their objective is an unbiased estimate of J."""

    def __init__(self, objective: Objective) -> None:
        self.J, self.rows = objective, len(objective.X)
        self.size = max(self.rows // SAMPLE_EVERY, ROWS_PER_PARAMETER * objective.size, MIN_ROWS)
        self.always = _rare_rows(objective.X) if self.pays else False

    @property
    def pays(self) -> bool:
        """Whether a sample saves more than it costs to draw and copy."""
        return 3 * self.size < self.rows

    @cached
    def draws(self) -> NDArray[np.float32]:
        """A random number for each row, so that the order of a sorted file does not matter."""
        return np.random.default_rng(0).random(self.rows, dtype=np.float32)

    def by_class(self) -> Objective:
        """A sample that gives each class equal room, so that a rare class is kept whole."""
        Y, rates = self.J.Y, self.J.class_rates()
        if len(Y) == 1:  # the π·n positives each weigh 1 − π, and the (1 − π)·n negatives π
            return self._draw(np.abs(Y[0] - rates[0]))
        return self._draw((1 / rates) @ Y)

    def by_curvature(self, point: Point) -> Objective:
        """A sample that favours the rows near a boundary, which make up most of the Hessian."""
        rough: Any = point.scores.astype(np.float32)  # any chances will do, and these come sooner
        return self._draw(sum(self.J.link.curvatures(rough), 1e-12))

    def _draw(self, importance: Floats | float) -> Objective:
        chance = importance * self.J.weights
        chance *= self.size / chance.sum()
        chance[self.always] = 1
        (rows,) = (self.draws < chance).nonzero()
        return self.J.on_rows(rows, np.minimum(chance[rows], 1))


def _rare_rows(X: Floats) -> Bools | bool:
    """The rows in which an almost constant column differs: a rare category that samples miss."""
    pilot = X[:: 1 + len(X) // PILOT_ROWS]
    usual = np.sort(pilot[:: 1 + len(pilot) // 9], axis=0)[4]
    (rare,) = ((pilot != usual).mean(axis=0) < RARE).nonzero()
    return (X[:, rare] != usual[rare]).any(axis=1) if len(rare) else False
