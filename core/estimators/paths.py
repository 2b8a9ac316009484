"""How the weights, and the held-out loss, change with the strength λ of the penalty."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..logistic.model import Model
from ..logistic.objective import Objective
from ..logistic.penalty import Penalty
from ..solvers import Settings
from ..utils.arrays import Floats, Ints
from .fitting import first_guess, fit_objective


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """A model for each λ in `strengths`."""

    strengths: Floats
    models: tuple[Model, ...]

    @property
    def coefs(self) -> Floats:
        """(steps, d), or (steps, K, d) for softmax."""
        return np.array([model.coef for model in self.models])

    @property
    def nonzeros(self) -> Ints:
        """How many weights are not exactly zero at each step."""
        return np.array([np.count_nonzero(model.coef) for model in self.models])


@dataclass(frozen=True, eq=False)
class PathLoss:
    """The mean cross-entropy of each fold's held-out rows at each λ. `losses` is (folds, steps)."""

    strengths: Floats
    losses: Floats

    @property
    def mean(self) -> Floats:
        return self.losses.mean(axis=0)

    @property
    def standard_error(self) -> Floats:
        return self.losses.std(axis=0, ddof=1) / np.sqrt(len(self.losses))

    @property
    def best(self) -> float:
        """The λ with the least held-out loss."""
        return float(self.strengths[self.mean.argmin()])


def lambda_max(objective: Objective) -> float:
    """The least l1 that holds every weight at zero: the loss's steepest slope at w = 0."""
    slopes = objective.gradient(first_guess(objective)) * objective.penalised
    return float(np.abs(slopes).max())


def penalty_path(
    X: ArrayLike,
    y: ArrayLike,
    l1_ratio: float = 1.0,
    strengths: ArrayLike | None = None,
    steps: int = 50,
    settings: Settings | None = None,
) -> PenaltyPath:
    """Fit at each λ, starting from the fit before. X is used as given: standardise it first.

    By default λ falls from where L1 zeroes every weight to a thousandth of λ_max. L2 never zeroes
    them, so its path starts at 100·λ_max.
    """
    objective = Objective(X, y)
    if strengths is None:
        top = lambda_max(objective) or 1.0
        strengths = np.geomspace(top / max(l1_ratio, 0.01), top / 1000, steps)
    strengths = np.asarray(strengths, dtype=float)
    models: list[Model] = []
    for strength in strengths:
        penalised = objective.with_penalty(Penalty.mixed(strength, l1_ratio))
        start = models[-1] if models else None
        models.append(fit_objective(penalised, start=start, settings=settings))
    return PenaltyPath(strengths, tuple(models))
