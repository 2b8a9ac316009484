"""Finds the line that separates the classes, when there is one and so no finite fit exists."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats
from .objective import Objective

ROWS_AT_A_TIME = 400
SLACK = 1e-8


def separating_direction(X: ArrayLike, y: ArrayLike) -> Floats | None:
    """Weights w that, with some intercept, put no row on its wrong side and some on their own.

    That covers complete and quasi-complete separation. The result is None when the classes
    overlap. Otherwise it is (d,), or (K, d) for more than two classes, and is exactly zero for
    every column that it can do without.
    """
    objective = Objective(X, y)
    theta = escape_direction(objective, fewest_columns=True)
    return None if theta is None else objective.split(theta)[0]


def escape_direction(objective: Objective, fewest_columns: bool = False) -> Floats | None:
    """A θ along which the loss falls for ever, or None."""
    X = objective.X
    centre, spread = _centre_and_spread(X, objective.intercept)
    rows = (X - centre) / spread
    if objective.intercept:
        rows = np.column_stack([rows, np.ones(len(X))])
    margins = _margin_rows(rows, objective.Y)
    theta = _cheapest(margins, objective.penalised, np.ones(objective.size, dtype=bool))
    if theta is None:
        return None
    if fewest_columns:
        theta = _pruned(margins, objective.penalised, theta)
    runs = theta.reshape(objective.shape)
    runs[:, : objective.columns] /= spread
    if objective.intercept:
        runs[:, -1] -= runs[:, :-1] @ centre
    return runs.ravel()


def _centre_and_spread(X: Floats, intercept: bool) -> tuple[Floats, Floats]:
    """Medians, so that one wild value cannot squeeze the rest inside the programme's tolerance."""
    sample = X[:: 1 + len(X) // 1000]
    centre = np.median(sample, axis=0) * intercept
    spread = np.median(np.abs(sample - centre), axis=0)
    tied = spread == 0
    spread[tied] = np.abs(X[:, tied] - centre[tied]).max(axis=0)
    return centre, np.where(spread, spread, 1)


def _margin_rows(rows: Floats, Y: Floats) -> Floats:
    """M such that Mθ is how far each row's own class leads each rival, up to a positive scale."""
    lengths = np.sqrt(np.vecdot(rows, rows))
    rows /= np.where(lengths, lengths, 1)[:, None]
    if len(Y) == 1:
        return rows * (2 * Y.T - 1)
    rival, row = np.nonzero(Y == 0)
    contrast = Y.T[row] - np.eye(len(Y))[rival]
    return (contrast[:, :, None] * rows[row, None, :]).reshape(len(row), -1)


def _cheapest(margins: Floats, cost: Floats, allowed: ArrayLike) -> Floats | None:
    """Minimise Σ cost·|θ| subject to Mθ ≥ 0 and Σ Mθ = n, using only the allowed parameters.

    The programme starts on a few rows, and takes in others only when its answer wrongs them.
    """
    from scipy.optimize import linprog

    used = np.flatnonzero(allowed)
    total = margins.sum(axis=0)[used]
    working = np.arange(0, len(margins), 1 + len(margins) // ROWS_AT_A_TIME)
    while total.any():
        M = margins[working][:, used]
        answer = linprog(  # θ is split into its positive and negative parts
            np.tile(cost[used], 2),
            A_ub=np.hstack([-M, M]),
            b_ub=np.zeros(len(M)),
            A_eq=[np.concatenate([total, -total])],
            b_eq=[len(margins)],
        )
        if answer.x is None:
            break
        theta = np.zeros(len(cost))
        theta[used] = answer.x[: len(used)] - answer.x[len(used) :]
        theta[np.abs(theta) < 1e-12 * np.abs(theta).max()] = 0
        leads = margins @ theta
        leads[working] = 0
        (wronged,) = (leads < -SLACK).nonzero()
        if not len(wronged):
            return theta
        working = np.append(working, wronged[np.argsort(leads[wronged])[:ROWS_AT_A_TIME]])
    return None


def _pruned(margins: Floats, cost: Floats, theta: Floats) -> Floats:
    """Drop weights, smallest first, while the classes stay separated. The effort is bounded."""
    weights = np.flatnonzero(theta * cost)
    for j in weights[np.argsort(np.abs(theta[weights]))][:30]:
        allowed = (theta != 0) | (cost == 0)
        allowed[j] = False
        if theta[j] and (smaller := _cheapest(margins, cost, allowed)) is not None:
            theta = smaller
    return theta
