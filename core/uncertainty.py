"""How far an estimate could be off, by the luck of which rows were collected."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .folds import stratified_folds

MOST_GROUPS = 40
# Held-out rows show the luck of the rows that were scored, but the same rows also trained the
# other folds' models. On pure noise, where that matters most, it about doubles the variance.
TRAINING_LUCK = 2.0


@dataclass(frozen=True, eq=False)
class Estimate:
    """A metric on all rows, and again with each group of rows left out in turn (G,).

    `one_row` is about how far a single row could move it. Counting that as variance keeps
    7 hits out of 7, whose every replicate is 1, from passing for certainty.
    """

    value: float
    replicates: Floats
    one_row: float

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The paired difference: luck that the two share cancels."""
        one_row = max(self.one_row, other.one_row)
        return Estimate(self.value - other.value, self.replicates - other.replicates, one_row)

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """value ± t·√variance, from the jackknife variance (G − 1)/G · Σ(θ_g − mean θ)²."""
        from scipy.special import stdtrit

        freedom = len(self.replicates) - 1
        variance = TRAINING_LUCK * freedom * self.replicates.var() + self.one_row**2
        margin = float(stdtrit(freedom, (1 + confidence) / 2) * np.sqrt(variance))
        return self.value - margin, self.value + margin


def jackknife_groups(y: Ints) -> Ints:
    """A group number for each row (n,). With few rows of a class there are as few groups."""
    rarer = np.bincount(y, minlength=2).min()
    return stratified_folds(y, int(np.clip(rarer, 2, MOST_GROUPS)), seed=0)


def wilson_interval(rate: Floats, rows: Floats) -> tuple[Floats, Floats]:
    """Wilson's 95% interval for each proportion `rate` seen among `rows` rows."""
    z2 = 1.959964**2 / rows
    centre, margin = rate + z2 / 2, np.sqrt(z2 * np.abs(rate * (1 - rate)) + z2**2 / 4)
    low, high = (centre - margin) / (1 + z2), (centre + margin) / (1 + z2)
    return np.clip(low, 0, rate), np.clip(high, rate, 1)
