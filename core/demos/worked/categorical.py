"""From the categorical likelihood to softmax's gradient."""

import numpy as np

from ...logistic.links import sigmoid, softmax, softmax_cross_entropy, softmax_jacobian
from ...utils.arrays import Floats, Ints


class Categorical:
    """Softmax with weights W (K, d) and no intercepts, on samples X (n, d) of classes y (n,)."""

    def __init__(self, X: Floats, y: Ints, W: Floats) -> None:
        self.X, self.y, self.W = X, y, W
        self.Y = np.eye(len(W), dtype=int)[y]
        self.Z = X @ W.T
        self.totals = np.exp(self.Z).sum(axis=1)
        self.P = softmax(self.Z)
        self.losses = softmax_cross_entropy(self.Z, self.Y)
        self.factors = np.exp(-self.losses)  # Πₖ pₖ^yₖ
        self.likelihood, self.loss = float(self.factors.prod()), float(self.losses.mean())
        self.residuals = self.P - self.Y
        self.gradients = self.residuals[:, :, None] * X[:, None]  # (pᵢₖ − yᵢₖ)·xᵢ, (n, K, d)
        self.gradient = self.gradients.mean(axis=0)
        self.leads = self.Z[:, 0] - self.Z[:, 1]
        self.two_class = sigmoid(self.leads)  # p₁, with only the first two classes

    def probabilities(self, X: Floats, classes: int) -> Floats:
        """Softmax over the first so many classes. (..., d) -> (..., classes)."""
        return softmax(X @ self.W[:classes].T)

    def jacobian(self, sample: int) -> Floats:
        return softmax_jacobian(self.P[sample])

    def sweep(self, sample: int, k: int, scores: Floats) -> Floats:
        """A sample's probabilities as its score zₖ alone changes. (m,) -> (m, K)."""
        Z = np.tile(self.Z[sample], (len(scores), 1))
        Z[:, k] = scores
        return softmax(Z)
