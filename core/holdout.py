"""One model, trained on some of a table's rows and scored on the rest."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .arrays import Floats, Ints
from .confusion import Confusion, confusion
from .curves import Curve, curve
from .errors import InputError
from .imbalance import Settings
from .imbalance.registry import find_method
from .tables.problem import Problem
from .tables.training import training_task
from .thresholds import Goal, choose_threshold


@dataclass(frozen=True, eq=False)
class Holdout:
    """Held-out labels (n,) and log-odds (n,), and all that the training rows had to say."""

    y: Ints
    log_odds: Floats
    training_curve: Curve
    own_threshold: float
    shift: float  # What prior correction would add to the log-odds.
    notes: tuple[str, ...]

    @cached_property
    def curve(self) -> Curve:
        return curve(self.y, self.log_odds)

    @property
    def training_rate(self) -> float:
        """The share of training rows that are positive."""
        positives, negatives = self.training_curve.tp[-1], self.training_curve.fp[-1]
        return float(positives / (positives + negatives))

    def threshold(self, goal: Goal | None = None) -> float:
        """In log-odds: the method's own, or the best for `goal` on the training rows."""
        return choose_threshold(self.training_curve, goal) if goal else self.own_threshold

    def counts(self, threshold: float) -> Confusion[float]:
        return confusion(self.y, self.log_odds >= threshold)

    def corrected(self) -> "Holdout":
        """The same model after prior correction. Thresholds move too, so no decision changes."""
        training = self.training_curve
        return replace(
            self,
            log_odds=self.log_odds + self.shift,
            training_curve=replace(training, thresholds=training.thresholds + self.shift),
            own_threshold=self.own_threshold + self.shift,
            shift=0.0,
        )


def hold_out(
    problem: Problem, method: str, settings: Settings, share: float, only: int | None = None
) -> Holdout:
    """Keep back about `share` of each class. Encoding, resampling and fitting see the rest.

    Copies of a row stay together. With `only`, the model has just the feature at that position.
    """
    if only is not None:
        problem = replace(problem, variables=(problem.variables[only],))
    copies = problem.copies
    held = copies.held_out(problem.y, share, settings.seed)
    training, testing = np.flatnonzero(~held), np.flatnonzero(held)
    if len(np.unique(problem.y[testing])) < 2:
        raise InputError(
            "Each class needs two distinct rows: one to train on, and one to hold out."
        )
    task, encoder = training_task(problem, training, settings)
    trained = find_method(method).run(task)
    return Holdout(
        problem.y[testing],
        trained.log_odds(encoder.encode(problem, testing)),
        trained.training_curve,
        trained.threshold,
        trained.shift,
        trained.notes,
    )


def class_histograms(holdout: Holdout, edges: Floats) -> Floats:
    """Each class's share of rows in each bin of log-odds, (2, bins). End bins take the tails."""
    z = np.clip(holdout.log_odds, edges[0], edges[-1])
    counts = np.array([np.histogram(z[holdout.y == label], edges)[0] for label in (0, 1)])
    return counts / counts.sum(axis=1, keepdims=True)
