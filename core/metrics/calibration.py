"""Whether probabilities mean what they say: of the rows given 0.2, is a fifth positive?"""

from dataclasses import dataclass

import numpy as np

from ..logistic.links import sigmoid
from ..utils.arrays import Floats, Ints
from ..utils.distributions import wilson_interval


@dataclass(frozen=True)
class Calibration:
    """For each bin that has rows: the mean prediction, and the positive rate with its interval."""

    predicted: Floats
    observed: Floats
    low: Floats
    high: Floats
    rows: Ints


def calibration(
    y: Ints, log_odds: Floats, bins: int = 10, equal_counts: bool = False
) -> Calibration:
    """Bin rows (n,) by probability: into equal widths, or with `equal_counts` by quantile."""
    p = sigmoid(log_odds)
    edges = np.linspace(0, 1, bins + 1)[1:-1]
    if equal_counts and len(p):
        edges = np.quantile(p, edges)
    _, bin_of, rows = np.unique(edges.searchsorted(p), return_inverse=True, return_counts=True)
    predicted, observed = np.bincount(bin_of, p) / rows, np.bincount(bin_of, y) / rows
    low, high = wilson_interval(observed, rows.astype(float))
    return Calibration(predicted, observed, low, high, rows)
