"""Small samples of rows that stand in for a tall objective."""

import numpy as np

from ..arrays import Bools, Floats
from ..objective import Objective
from ..point import Point

PILOT_ROWS = 1000
RARE = 0.01


def by_class(objective: Objective, size: int, always: Bools | bool) -> Objective:
    """A sample that gives each class equal room, so that a rare class is kept whole."""
    Y, shares, rates = objective.Y, objective.shares, objective.class_rates()
    if len(Y) == 1:
        importance = np.where(Y[0] == 1, 1 / rates[0], 1 / (1 - rates[0]))
    else:
        importance = (1 / rates) @ Y
    return _sample(objective, importance * shares, size, always)


def by_curvature(point: Point, size: int, always: Bools | bool) -> Objective:
    """A sample that favours the rows near a boundary, which make up most of the Hessian."""
    J = point.objective
    importance = sum(J.link.curvatures(point.scores)) + 1e-12
    return _sample(J, importance * J.shares, size, always)


def rare_rows(X: Floats) -> Bools | bool:
    """The rows in which an almost constant column differs: a rare category that samples miss."""
    pilot = X[:: 1 + len(X) // PILOT_ROWS]
    usual = np.sort(pilot[:: 1 + len(pilot) // 9], axis=0)[4]
    (rare,) = ((pilot != usual).mean(axis=0) < RARE).nonzero()
    return (X[:, rare] != usual[rare]).any(axis=1) if len(rare) else False


def _sample(objective: Objective, importance: Floats, size: int, always: Bools | bool) -> Objective:
    """About `size` rows, drawn at random so that the order of a sorted file does not matter."""
    chance = importance * (size / importance.sum())
    chance[always] = 1
    draws = np.random.default_rng(0).random(len(chance), dtype=np.float32)
    (rows,) = (draws < chance).nonzero()
    return objective.on_rows(rows, np.minimum(chance[rows], 1))
