"""One method's out-of-fold scores, and the calibration and thresholds that they give."""

from dataclasses import dataclass

import numpy as np

from ..imbalance.scores import frontier
from ..metrics.confusion import confusion
from ..metrics.curves import Curve, curve
from ..thresholds import Goal, budget_threshold, choose_threshold, merit, without_a_model
from ..utils.arrays import Bools, Floats, Ints
from ..utils.caching import cached
from .calibrator import Calibrator, calibration_slope
from .cross_validation import by_row
from .intervals import probe_rows
from .splitters import Folds

MAX_THRESHOLDS = 2000


@dataclass(frozen=True, eq=False)
class FoldScores:
    """One fold's model: its raw log-odds of the test rows, its prior shift, its own threshold.

    `probe_log_odds` scores rows that every fold shares. They widen intervals and choose nothing.
    """

    log_odds: Floats
    probe_log_odds: Floats
    shift: float
    threshold: float
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """A method's scores in each fold, for labels y (n,).

    Raw log-odds are the method's own. Shifted ones have had their fold's prior correction, which
    puts all folds on one scale, that of the thresholds. Corrected ones are calibrated as well.
    """

    y: Ints
    folds: Folds
    by_fold: tuple[FoldScores, ...]

    @cached
    def shifted(self) -> Floats:
        return by_row([fold.log_odds + fold.shift for fold in self.by_fold], self.folds)

    @cached
    def calibrator(self) -> Calibrator:
        return Calibrator.fit(self.y[self.folds.judged], self.shifted[self.folds.judged])

    def final_calibrator(self, training_log_odds: Floats) -> Calibrator:
        """The calibrator for a model of every row, given its shifted log-odds (n,) of them.

        That model overfits less than a fold's does. Overfitting is what parts the slope on new
        rows from the slope on training rows, and it falls in proportion to 1/n.
        """
        on_new, on_own = self.calibrator.slope, calibration_slope(self.y, training_log_odds)
        if self.calibrator == Calibrator() or on_own <= on_new:
            return self.calibrator
        share = np.mean([len(train) for train, _ in self.folds]) / len(self.y)
        slope = float(1 / (share / on_new + (1 - share) / on_own))
        return Calibrator.fit(self.y[self.folds.judged], self.shifted[self.folds.judged], slope)

    def log_odds(self, corrected: bool = False) -> Floats:
        """Each row's score (n,) from the model that never saw it; NaN if every model did."""
        if corrected:
            return self.calibrator(self.shifted)
        return by_row([fold.log_odds for fold in self.by_fold], self.folds)

    def probe_log_odds(self, corrected: bool = False) -> Floats:
        """Every fold's scores of the same rows, (K, m)."""
        raw = np.array([fold.probe_log_odds for fold in self.by_fold])
        return self.calibrator(raw + self._shifts[:, None]) if corrected else raw

    def predictions(self, goal: Goal | None) -> tuple[Bools, Bools]:
        """Which rows (n,) their fold predicts positive, and which probe rows each fold does."""
        thresholds, probe = self.fold_thresholds(goal), self.probe_log_odds()
        of_probe = thresholds - self._shifts
        if goal and goal.name == "budget":  # Each model spends all of it, on its own scale.
            y = self.y[probe_rows(self.y)]
            curves = (curve(y, z, (np.bincount(self.y) / np.bincount(y))[y]) for z in probe)
            rows = goal.rows_of(len(self.y)) - 0.5
            of_probe = np.array([c.thresholds[np.searchsorted(c.tp + c.fp, rows)] for c in curves])
        return self.shifted >= thresholds[self.folds.of_row], probe >= of_probe[:, None]

    def fold_thresholds(self, goal: Goal | None) -> Floats:
        """The method's own in each fold, or the best for `goal` on the other folds' scores.

        A model is too sure of the rows that trained it, so they are no guide to a threshold.
        If the tuned thresholds lose to flagging every row or none, that rule takes their place.
        """
        own = np.array([fold.threshold for fold in self.by_fold]) + self._shifts
        if goal is None:
            return own
        rows = self.folds.judged
        if goal.name == "budget":  # It looks at no row's class, so all folds may share it.
            return np.full(len(own), budget_threshold(self.shifted[rows], goal))
        pairs = zip(self._curves[:-1], own, strict=True)
        tuned = np.array([choose_threshold(c, goal) if c else t for c, t in pairs])
        achieved = confusion(self.y[rows], self.shifted[rows] >= tuned[self.folds.of_row[rows]])
        for threshold, counts in without_a_model(achieved, goal).items():
            if merit(counts, goal) >= merit(achieved, goal):
                achieved, tuned = counts, np.full(len(tuned), threshold)
        return tuned

    def threshold(self, goal: Goal | None) -> float:
        """The one threshold to use from now on, in corrected log-odds: tuned on every score."""
        by_fold = self.fold_thresholds(goal)
        whole = self._curves[-1] if goal and goal.name != "budget" else None
        if goal and whole and np.isfinite(by_fold).all():
            return self.calibrator(choose_threshold(whole, goal))
        return self.calibrator(float(np.median(by_fold)))

    @cached
    def _curves(self) -> list[Curve | None]:
        """For each fold the curve of the others, then that of all. None if it lacks a class."""
        judged = self.folds.judged
        others = (judged & (self.folds.of_row != fold) for fold in range(len(self.folds)))
        return [
            frontier(y, self.shifted[rows]).thinned(MAX_THRESHOLDS)
            if 0 < (y := self.y[rows]).sum() < len(y)
            else None
            for rows in (*others, judged)
        ]

    @property
    def _shifts(self) -> Floats:
        return np.array([fold.shift for fold in self.by_fold])
