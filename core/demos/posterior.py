"""A penalty read as a prior: Bayes' rule for a model with one weight."""

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..estimators.fitting import fit_objective
from ..logistic.objective import Objective
from ..logistic.penalty import Penalty
from ..utils.arrays import Floats


class Posterior:
    """For p = σ(w·x), with no intercept: posterior ∝ likelihood × prior = exp(−n·J(w)).

    The prior is exp(−n·penalty): Gaussian with variance 1/(n·l2), or Laplace with scale 1/(n·l1).
    Each of the three is a curve over the grid `w`, with area 1 there.

    The peak `most_likely` is None when the classes can be separated, and so is `most_probable`
    (the MAP estimate) if there is no penalty either.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, w: Floats, l1: float = 0, l2: float = 0) -> None:
        penalised = Objective(x, y, l1, l2, intercept=False)
        plain, n = penalised.with_penalty(Penalty()), len(penalised.X)
        if penalised.size != 1:
            raise InputError("The posterior is drawn for one feature and two classes.")
        loss, penalty = plain.values(w[:, None]), penalised.penalty.value(w[:, None])
        self.w = w
        self.prior = _density(-n * penalty, w)
        self.likelihood = _density(-n * loss, w)
        self.posterior = _density(-n * (loss + penalty), w)
        self.most_likely, self.most_probable = _peak(plain), _peak(penalised)


def _density(logarithm: Floats, w: Floats) -> Floats:
    heights = np.exp(logarithm - logarithm.max())
    return heights / np.trapezoid(heights, w)


def _peak(objective: Objective) -> float | None:
    model = fit_objective(objective)
    return float(model.coef[0]) if model.converged else None
