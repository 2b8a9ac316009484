"""From rows and labels to a model."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..logistic.blocks import written_out
from ..logistic.model import Model, Stop
from ..logistic.objective import Objective
from ..solvers import Settings, minimise
from ..utils.arrays import Floats
from ..utils.sparse import as_dense, is_sparse
from ..utils.validation import column_names


def fit(
    X: ArrayLike,
    y: ArrayLike,
    l1: float = 0.0,
    l2: float = 0.0,
    sample_weight: ArrayLike | None = None,
    solver: str = "auto",
    start: Model | None = None,
    *,
    intercept: bool = True,
    softmax: bool = False,
    settings: Settings | None = None,
) -> Model:
    """Minimise Σ sᵢ·lossᵢ / Σ sᵢ + l1·‖w‖₁ + (l2/2)·‖w‖² over X (n, d) and labels y (n,).

    Two classes get a sigmoid unless `softmax` is set, and more get softmax. `start` is a model to
    begin from. Rows of zero weight count as absent.
    """
    objective = Objective(X, y, l1, l2, sample_weight, intercept, softmax)
    model = fit_objective(objective, solver, start, settings)
    return replace(model, columns=names) if (names := column_names(X)) else model


def fit_objective(
    objective: Objective,
    solver: str = "auto",
    start: Model | None = None,
    settings: Settings | None = None,
) -> Model:
    """`fit`, for an objective that is already built."""
    centre = _far_centres(objective)
    if np.count_nonzero(centre):
        objective = objective.on_columns(written_out(objective.X) - centre)
    elif solver != "auto" and is_sparse(objective.X):
        objective = objective.on_columns(written_out(objective.X))
    theta = first_guess(objective) if start is None else _parameters(objective, start, centre)
    result = minimise(objective, solver, theta, settings)
    coef, intercept = objective.split(result.theta)
    intercept = intercept - coef.dot(centre)
    if coef.ndim == 2:  # softmax is blind to a shift of every class alike, so centre them
        intercept = intercept - intercept.mean()
        coef = coef if objective.penalty.l1 else coef - coef.mean(axis=0)
    converged = result.reason is Stop.CONVERGED
    return Model(coef, intercept, objective.classes, converged, result.reason, result.iterations)


def _far_centres(objective: Objective) -> Floats:
    """A typical value of each column that sits far from zero for its spread, and 0 for the rest.

    Such a column, a timestamp say, is the intercept's double to within rounding. Shifting it
    changes only b, which is not penalised.
    """
    X, none = objective.X, np.zeros(objective.columns)
    others = as_dense(X[:: 1 + X.shape[0] // 64])
    first, close = others[0], np.abs(others[0]) / 100
    if is_sparse(X):  # a common level's indicator is not worth writing out every zero for
        close[np.abs(first) <= 1] = 0
    # One row is enough to clear most tables.
    if not (objective.intercept and np.count_nonzero(np.abs(others[-1] - first) < close)):
        return none
    return np.where(np.abs(others - first).max(axis=0) < close, first, none)


def first_guess(objective: Objective) -> Floats:
    """The best model that ignores the features: w = 0, and b gives the class rates."""
    theta = np.zeros(objective.shape)
    if objective.intercept:
        rates = objective.class_rates()
        theta[:, -1] = np.log(rates / (1 - rates) if len(rates) == 1 else rates)
    return theta.ravel()


def _parameters(objective: Objective, model: Model, centre: Floats) -> Floats:
    """A model's θ, for columns that have been shifted by `centre`."""
    coef = np.atleast_2d(model.coef)
    if coef.shape != (objective.shape[0], objective.columns):
        raise InputError("The starting model has different columns or classes from the data.")
    return objective.join(coef, model.intercept + coef @ centre)
