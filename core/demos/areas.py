"""What the areas under the curves mean, and a common way to get one of them wrong."""

from dataclasses import dataclass

import numpy as np

from ..logistic.links import sigmoid
from ..metrics.curves import Curve
from ..utils.arrays import Floats, Ints


@dataclass(frozen=True)
class Pairs:
    """Random pairs of a negative and a positive sample. Each array is (m, 2), the negative first.

    `places` is how far down its own class's ranking each sample stands, from 0 to 1. As a point in
    the ROC square, a pair lies under the curve when its positive has the higher score.
    """

    scores: Floats
    places: Floats

    @property
    def wins(self) -> Floats:
        """1 where the positive outranks the negative, ½ for a tie, else 0. Its mean nears AUC."""
        return (1 + np.sign(self.scores[:, 1] - self.scores[:, 0])) / 2


def random_pairs(y: Ints, scores: Floats, pairs: int, seed: int) -> Pairs:
    """Draw each pair's two samples independently, from 0/1 labels (n,) with their scores (n,)."""
    places = np.random.default_rng(seed).random((pairs, 2))
    ranked = (np.sort(scores[y == label])[::-1] for label in (0, 1))
    drawn = [
        ranking[(place * len(ranking)).astype(np.intp)]
        for ranking, place in zip(ranked, places.T, strict=True)
    ]
    return Pairs(np.column_stack(drawn), places)


def joined_precision(curve: Curve) -> Floats:
    """Precision (m,), with the undefined first value taken as 1, as scikit-learn's curve has it."""
    return np.r_[1.0, curve.precision[1:]]


def trapezoid_area(curve: Curve) -> float:
    """Σ Δrecall·mean precision: the area under straight lines between the PR points.

    It is not average precision. Splitting tied samples at random moves TP and FP along a straight
    line, but precision along a curve, so no classifier need lie on these lines.
    """
    return float(np.trapezoid(joined_precision(curve), curve.recall))


def discretize(log_odds: Floats, levels: int) -> Floats:
    """Scores (n,) that tell only which of so many equal ranges each probability falls in."""
    return np.minimum(np.floor(sigmoid(log_odds) * levels), levels - 1)
