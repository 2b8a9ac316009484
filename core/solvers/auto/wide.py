"""Newton's method for many columns, by solving a narrower problem with the same answer."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import multi_dot

from ...point import Point
from ...utils.arrays import Floats
from ...utils.supervision import stoppable
from ...utils.triangular import cholesky, triangular_inverse
from .tall import solve_subproblem, subsampled_newton

MIN_NEW_COLUMNS = 30  # in each round; beyond that the working set doubles
ROUNDING = 1e-14  # in XXᵀ, as a share of its trace
HARMLESS = 1e-8  # rounding this small beside the penalty does not move the fit


def in_row_space(point: Point, tolerance: float) -> Iterator[Point]:
    """Without L1 the best w is a mix of the n rows, so n rotated columns can replace all d."""
    J = point.objective
    basis, rotated = _row_basis(J.X, J.penalty.l2)
    narrow = J.on_columns(rotated)
    w, b = np.hsplit(point.theta.reshape(J.shape), [J.columns])
    start = np.hstack([multi_dot([*basis, w.T]).T, b])
    for inner in subsampled_newton(narrow.at(start.ravel()), tolerance):
        runs = inner.theta.reshape(narrow.shape)
        w = multi_dot([runs[:, : narrow.columns], *basis])
        point = J.at(np.hstack([w, runs[:, narrow.columns :]]).ravel())
        point.error = inner.error
        yield point


def _row_basis(X: Floats, l2: float) -> tuple[list[Floats], Floats]:
    """Orthonormal axes Q (n, d) that span the rows, as factors, and the rows along them: X = LQ.

    Cholesky's XXᵀ = LLᵀ is far quicker than QR, but squares X's rounding errors. It serves when
    the penalty is strong enough to swamp those.
    """
    products = stoppable(np.matmul, X, X.T)
    rounding = ROUNDING * products.trace()
    if not 0 < rounding < HARMLESS * l2 * len(X):
        basis, triangle = stoppable(np.linalg.qr, X.T)
        return [basis.T], triangle.T
    products.flat[:: len(X) + 1] += rounding
    lower = cholesky(products)
    return [triangular_inverse(lower), X], lower


def on_working_set(point: Point, tolerance: float) -> Iterator[Point]:
    """L1 leaves most weights at zero: fit the rest, and add the zeros of largest subgradient."""
    J = point.objective
    while True:
        runs = point.theta.reshape(J.shape)
        used = np.count_nonzero(runs, axis=0) > 0
        violations = np.abs(point.subgradient).reshape(J.shape).max(axis=0) * ~used
        room = min(np.count_nonzero(violations), max(MIN_NEW_COLUMNS, int(used.sum())))
        used[np.argsort(-violations)[: room or 1]] = used[J.columns :] = True
        narrow = J.on_columns(J.X[:, used[: J.columns]])
        inner = solve_subproblem(narrow.at(runs[:, used].ravel()), tolerance, max_steps=100)
        runs = np.zeros(J.shape)
        runs[:, used] = inner.theta.reshape(narrow.shape)
        point = J.at(runs.ravel())
        violated = np.abs(point.subgradient).reshape(J.shape)[:, ~used] > 1e-9 * J.penalty.l1
        point.error = np.inf if violated.any() else inner.error
        yield point
