"""A design with its estimates, and what they say of any combination of the parameters."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..datasets.dataset import Dataset
from ..logistic.firth import FirthPoint
from ..utils.arrays import Floats, Ints
from .design import Design
from .estimates import (
    NEGLIGIBLE,
    Estimates,
    dependencies,
    estimate,
    estimate_by_firth,
    estimate_with_penalty,
    gram_matrix,
)

NEARLY = 1e-4  # of a column left unexplained, which inflates its standard error a hundredfold


@dataclass(frozen=True, eq=False)
class FittedDesign:
    """`estimates` are of the columns in `kept`. Column numbers count the intercept as 0.

    `redundant` and `unsteady` have, for each column that follows from earlier ones exactly or
    nearly, a θ that scores 0.
    """

    design: Design
    kept: Ints
    redundant: dict[int, Floats]
    unsteady: dict[int, Floats]
    estimates: Estimates

    @classmethod
    def of(
        cls, dataset: Dataset, design: Design, l2: float, firth: bool, on_step: Callable[[], object]
    ) -> tuple["FittedDesign", FirthPoint | None]:
        """The fit and, if it is Firth's, its optimum, which holds on to the design matrix."""
        y, clusters = dataset.y, dataset.dependence.clusters()
        weights = np.ones(len(y)) if dataset.sample_weight is None else dataset.sample_weight
        X = design.encoder.transform(dataset.variables, np.arange(len(y)))
        gram, optimum = gram_matrix(X), None
        unsteady = dependencies(gram, NEARLY)
        redundant = dependencies(gram) if unsteady else {}
        if l2:  # It shares an effect among the columns that repeat it, so only constants must go.
            unsteady, redundant = {}, {j: n for j, n in redundant.items() if not n[1:j].any()}
        kept = np.delete(np.arange(len(gram)), list(redundant))
        X = X[:, kept[1:] - 1] if redundant else X
        if l2:
            estimates = estimate_with_penalty(X, y, l2, weights)
        elif firth:
            estimates, optimum = estimate_by_firth(X, y, weights, clusters, on_step)
        else:
            gram = gram[np.ix_(kept, kept)] if redundant else gram
            estimates = estimate(X, y, gram, design.pure_rows, weights, clusters)
        return cls(design, kept, redundant, unsteady, estimates), optimum

    def weights(self) -> Floats:
        """For each kept column, the combination of θ that is its weight times its spread."""
        A = self.design.uncentred()
        for j in sorted(self.redundant, reverse=True):
            # Multiplying out a product can give weight to a column that was left out.
            if A[j, self.kept].any():
                null = self.design.uncentred() @ self.redundant[j]
                A -= np.outer(null, A[j])
        return A[np.ix_(self.kept, self.kept)]

    def combine(self, A: Floats) -> tuple[Floats, Floats]:
        """Aθ and its standard errors, for A (m, kept). Both are NaN where there is no estimate."""
        fit = self.estimates
        variances = np.square(A) @ fit.covariance.diagonal()
        mixed = np.count_nonzero(A, axis=1) > 1  # Only these few need the covariances.
        variances[mixed] = np.einsum("ij,ij->i", A[mixed] @ fit.covariance, A[mixed]).clip(0)
        unknown = (np.abs(fit.free @ A.T) >= NEGLIGIBLE).any(axis=0)
        return np.where(unknown, np.nan, A @ fit.theta), np.where(unknown, np.nan, variances**0.5)
