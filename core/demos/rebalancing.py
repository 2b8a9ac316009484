"""Two things that rebalancing does: it reweights the loss, and its copies invite overfitting."""

import numpy as np

from ..datasets.generators import generate
from ..imbalance import Settings, Trained, train
from ..logistic.links import cross_entropy
from ..metrics.confusion import confusion
from ..preprocessing.polynomial import polynomial_terms
from ..preprocessing.scaler import StandardScaler
from ..utils.arrays import Floats, Ints

TRAINING_SAMPLES, TEST_SAMPLES = 300, 3000  # so many tests that their recall owes little to luck
MINORITY_SHARE, NOISE = 0.05, 0.8
WEAK_L2 = 2e-6


def weighted_loss(trained: Trained) -> float:
    """Σ sᵢ·ℓᵢ / Σ sᵢ over the training samples, where ℓᵢ is sample i's cross-entropy."""
    losses = cross_entropy(trained.training_log_odds, trained.task.y)
    return float(np.average(losses, weights=trained.weights))


class Oversampled:
    """A polynomial model of the training samples X (n, 2), after random oversampling.

    Copies raise the cost of missing these very samples, and say nothing of any others.
    """

    def __init__(self, degree: int, ratio: float, seed: int) -> None:
        X, y = generate("imbalanced", TRAINING_SAMPLES, NOISE, seed, 2, MINORITY_SHARE)
        X_test, y_test = generate("imbalanced", TEST_SAMPLES, NOISE, seed + 100, 2, MINORITY_SHARE)
        self.degree, self.X, self.test_positives = degree, X, X_test[y_test == 1]
        terms, settings = polynomial_terms(X, degree), Settings(ratio=ratio, l2=WEAK_L2)
        self.scaler = StandardScaler.fit(terms)
        self.trained = train("over", self.scaler.transform(terms), y, settings)
        self.training_recall, self.test_recall = self.recall(X, y), self.recall(X_test, y_test)

    def log_odds(self, X: Floats) -> Floats:
        """(n, 2) -> (n,)."""
        return self.trained.log_odds(self.scaler.transform(polynomial_terms(X, self.degree)))

    def recall(self, X: Floats, y: Ints) -> float:
        return confusion(y[y == 1], self.log_odds(X[y == 1]) >= 0).recall
