"""A model's scores on the rows that trained it."""

from dataclasses import dataclass

import numpy as np

from ..logistic.model import Model
from ..metrics.curves import Curve, curve
from ..utils.arrays import Floats, Ints
from ..utils.caching import cached
from .ensemble import Ensemble

RARE = 0.05


@dataclass(frozen=True, eq=False)
class TrainingScores:
    """Rows X (n, d), already checked, and labels y (n,). Each result is made once, if asked for."""

    model: Model | Ensemble
    X: Floats
    y: Ints

    @cached
    def log_odds(self) -> Floats:
        model = self.model
        return model.scores(self.X) if isinstance(model, Model) else model.log_odds(self.X)

    @cached
    def curve(self) -> Curve:
        return frontier(self.y, self.log_odds)


def frontier(y: Ints, scores: Floats) -> Curve:
    """`curve(y, scores).frontier()`, without first making a point for every negative.

    A threshold worth choosing lies just below a positive. So each run of negatives between two
    positives can be one row, which has the run's highest score and its length for a weight.
    """
    positives = scores[y == 1]
    if len(positives) > RARE * len(y):
        return curve(y, scores).frontier()
    negatives = np.sort(scores[y == 0])
    # The lowest stands alone, as it sets the last threshold.
    ends = np.unique(np.r_[0, 1, negatives.searchsorted(positives), len(negatives)])
    labels = np.repeat([1, 0], [len(positives), len(ends) - 1])
    weights = np.r_[np.ones(len(positives)), np.diff(ends)]
    return curve(labels, np.r_[positives, negatives[ends[1:] - 1]], weights).frontier()
