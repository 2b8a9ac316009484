"""What cross-validation keeps of one method: enough to choose any threshold without refitting."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints
from .curves import Curve
from .thresholds import Goal, choose_threshold

NEVER_HELD_OUT = -1


@dataclass(frozen=True, eq=False)
class FoldRecord:
    """One fold's model: its held-out raw log-odds, and what its training rows said.

    `probe_log_odds` scores rows that every fold shares. They widen intervals and choose nothing.
    """

    log_odds: Floats
    probe_log_odds: Floats
    shift: float
    threshold: float
    training_curve: Curve
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """A method's record for each fold, and each row's fold number (n,)."""

    records: tuple[FoldRecord, ...]
    fold: Ints

    def log_odds(self, corrected: bool = False) -> Floats:
        """Each row's score (n,) from the model that never saw it; NaN if every model did."""
        scores = np.full(len(self.fold), np.nan)
        for number, record in enumerate(self.records):
            scores[self.fold == number] = record.log_odds + (record.shift if corrected else 0)
        return scores

    def probe_log_odds(self, corrected: bool = False) -> Floats:
        """Every fold's scores of the same rows, (K, m)."""
        return np.array([r.probe_log_odds + (r.shift if corrected else 0) for r in self.records])

    def thresholds(self, goal: Goal | None = None, corrected: bool = False) -> Floats:
        """Each fold's threshold in log-odds: the method's own, or the best for `goal`."""
        return np.array(
            [
                (choose_threshold(record.training_curve, goal) if goal else record.threshold)
                + (record.shift if corrected else 0)
                for record in self.records
            ]
        )

    def called(self, goal: Goal | None = None) -> Bools:
        """Which rows (n,) their fold's model and threshold call positive."""
        return self.log_odds() >= self.thresholds(goal)[self.fold]
