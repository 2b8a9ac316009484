"""Maximum-likelihood estimates of whichever parameters a design matrix can pin down.

Here θ holds the intercept first, so parameter j + 1 belongs to column j of X.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..estimators.fitting import fit_objective
from ..logistic.blocks import DesignMatrix
from ..logistic.firth import FirthPoint, maximise
from ..logistic.links import cross_entropy, sigmoid
from ..logistic.model import Stop
from ..logistic.objective import Objective
from ..logistic.separation import separating_direction
from ..point import Point
from ..solvers import minimise
from ..utils.arrays import Bools, Floats, Ints
from ..utils.supervision import checkpoint, stoppable
from ..utils.triangular import cholesky
from .head_start import head_start

UNEXPLAINED = 1e-11  # of a column's sum of squares: any less is rounding
NEGLIGIBLE = 1e-6
MAX_SIFTED_COLUMNS = 100  # Finding the fewest that separate the classes is slow among more.
UNSETTLED = "The fit did not settle. Add a penalty, or untick similar columns."


@dataclass(frozen=True, eq=False)
class Estimates:
    """θ (d + 1,) and its covariance, which is NaN for a penalised fit.

    Each row of `free` (k, d + 1) is a direction in which θ can move without the likelihood
    falling, so a combination a·θ has an estimate only if it is orthogonal to them all.
    """

    theta: Floats
    covariance: Floats
    deviance: float
    free: Floats
    decided: Bools  # the rows that separation predicts without error
    separating: Bools  # the columns that were found to do so


def gram_matrix(X: Floats) -> Floats:
    """XᵀX (d + 1, d + 1), with the intercept's column of ones first."""
    return _intercept_first(DesignMatrix(X, intercept=True).gram(np.ones(len(X))))


def dependencies(gram: Floats, unexplained: float = UNEXPLAINED) -> dict[int, Floats]:
    """For each parameter whose column the earlier ones add up to, a θ that scores 0.

    This is Cholesky's factorisation of XᵀX, passing over each column that has nothing left once
    the earlier ones are taken out. R drops the same columns.
    """
    with suppress(np.linalg.LinAlgError):  # Most tables have none, which LAPACK shows far sooner.
        if (cholesky(gram).diagonal() ** 2 > unexplained * gram.diagonal()).all():
            return {}
    factor = np.zeros_like(gram)
    for j in range(len(gram)):
        checkpoint()
        left = gram[j:, j] - factor[j:, :j] @ factor[j, :j]
        if left[0] > unexplained * gram[j, j]:
            factor[j:, j] = left / np.sqrt(left[0])
    kept = factor.diagonal() > 0
    null = np.eye(len(gram))[~kept]
    null[:, kept] = -stoppable(np.linalg.solve, gram[kept][:, kept], gram[kept][:, ~kept]).T
    null[np.abs(null) < NEGLIGIBLE] = 0
    return dict(zip(np.flatnonzero(~kept).tolist(), null, strict=True))


def estimate(
    X: Floats, y: Ints, gram: Floats, decided: Bools, weights: Floats, clusters: Ints | None
) -> Estimates:
    """The unpenalised fit of independent columns, given the rows already known to be separated.

    As separating weights grow without bound, the rows that they decide drop out of the
    likelihood. The other parameters tend to the ordinary fit of the rows that are left.
    A row stands for `weights` (n,) cases, and may err together with others of its cluster (n,).
    `gram` is X's `gram_matrix`.
    """
    decided, separating = decided.copy(), np.zeros(X.shape[1], dtype=bool)
    size = X.shape[1] + 1
    while np.unique(y[~decided]).size == 2:
        rows, labels, null = X, y, {}
        if decided.any():
            rows, labels = X[~decided], y[~decided]
            null = dependencies(gram := gram_matrix(rows))
        kept = np.delete(np.arange(size), list(null))[1:] - 1
        rows = rows[:, kept] if null else rows
        objective = Objective(rows, labels, sample_weight=weights[~decided])
        order = np.r_[kept + 1, 0]
        result = minimise(objective, start=head_start(objective, gram[np.ix_(order, order)]))
        if result.reason is Stop.CONVERGED:
            row_clusters = None if clusters is None else clusters[~decided]
            fitted = _at_the_optimum(result.point, labels, weights[~decided], row_clusters)
            theta, covariance = np.zeros(size), np.zeros((size, size))
            places = np.r_[0, kept + 1]
            theta[places], covariance[np.ix_(places, places)], deviance = fitted
            free = np.reshape(list(null.values()), (-1, size))
            return Estimates(theta, covariance, deviance, free, decided, separating)
        if len(kept) > MAX_SIFTED_COLUMNS and _is_split_by(result.point.scores[0], labels):
            alone = _is_split_by(rows, labels) | _is_split_by(rows, 1 - labels)
            separating[kept] |= alone if alone.any() else True
            break
        direction = separating_direction(rows, labels)
        if direction is None:
            raise InputError(UNSETTLED)
        separating[kept] |= direction != 0
        decided[~decided] = _off_the_boundary(rows @ direction, labels)
    everything = np.ones(len(y), dtype=bool)
    return Estimates(np.zeros(size), np.eye(size), 0.0, np.eye(size), everything, separating)


def estimate_with_penalty(X: Floats, y: Ints, l2: float, weights: Floats) -> Estimates:
    """A penalty pins down every parameter, but biases them all: Wald's errors no longer apply."""
    objective = Objective(X, y, l2=l2, sample_weight=weights)
    model = fit_objective(objective)
    if not model.converged:
        raise InputError("The fit did not settle. Try a larger penalty.")
    theta, covariance = np.r_[model.intercept, model.coef], np.full((objective.size,) * 2, np.nan)
    return _all_finite(theta, covariance, _deviance(model.scores(X), y, weights), len(y))


def estimate_by_firth(
    X: Floats, y: Ints, weights: Floats, clusters: Ints | None, on_step: Callable[[], object]
) -> tuple[Estimates, FirthPoint]:
    """Firth's estimates, and the optimum from which the likelihood can be profiled."""
    start = np.zeros(X.shape[1] + 1)
    start[0] = np.log((weights @ y + 0.5) / (weights @ (1 - y) + 0.5))
    best = maximise(FirthPoint(np.c_[np.ones(len(y)), X], y, weights, start), on_step=on_step)
    covariance = best.covariance
    if clusters is not None:
        covariance = _cluster_robust(covariance, X, best.residuals, clusters, weights.sum())
    return _all_finite(best.theta, covariance, _deviance(best.log_odds, y, weights), len(y)), best


def _all_finite(theta: Floats, covariance: Floats, deviance: float, rows: int) -> Estimates:
    no_rows, no_columns = np.zeros(rows, dtype=bool), np.zeros(len(theta) - 1, dtype=bool)
    return Estimates(theta, covariance, deviance, np.empty((0, len(theta))), no_rows, no_columns)


def _at_the_optimum(
    optimum: Point, y: Ints, weights: Floats, clusters: Ints | None
) -> tuple[Floats, Floats, float]:
    """θ, its covariance (XᵀSX)⁻¹ and the deviance."""
    X, z, cases = optimum.objective.X, optimum.scores[0], weights.sum()
    if optimum.inverse_hessian is None:
        raise InputError(UNSETTLED)
    covariance = _intercept_first(optimum.inverse_hessian) / cases
    if clusters is not None:
        covariance = _cluster_robust(covariance, X, weights * (y - sigmoid(z)), clusters, cases)
    return np.roll(optimum.theta, 1), covariance, _deviance(z, y, weights)


def _cluster_robust(
    covariance: Floats, X: Floats, residuals: Floats, clusters: Ints, cases: float
) -> Floats:
    """The sandwich V·(Σ uuᵀ)·V, where u = Σ (y − p)·x over one cluster's rows.

    It is scaled by G/(G − 1)·(n − 1)/(n − d) for G clusters, as in statsmodels.
    """
    u = np.array([np.bincount(clusters, residuals * x) for x in (1, *X.T)])
    count = np.count_nonzero(np.bincount(clusters))
    if count < 2:
        return np.full_like(covariance, np.nan)
    influence = covariance @ u
    return influence @ influence.T * count / (count - 1) * (cases - 1) / max(cases - len(u), 1)


def _deviance(z: Floats, y: Ints, weights: Floats) -> float:
    return 2 * float(np.sum(weights * cross_entropy(z, y)))


def _is_split_by(scores: Floats, y: Ints) -> Bools:
    """Whether every positive scores above every negative, for scores (n,) or each of (n, k)."""
    return scores[y == 1].min(axis=0) > scores[y == 0].max(axis=0)


def _off_the_boundary(scores: Floats, y: Ints) -> Bools:
    """The rows that lie beyond every row of the other class, along a separating direction."""
    highest_negative, lowest_positive = scores[y == 0].max(), scores[y == 1].min()
    lead = np.where(y == 1, scores - highest_negative, lowest_positive - scores)
    typical = np.quantile(lead[lead > 1e-12 * lead.max()], 0.5, method="lower")
    return lead > NEGLIGIBLE * typical


def _intercept_first(matrix: Floats) -> Floats:
    return np.roll(matrix, (1, 1), axis=(0, 1))
