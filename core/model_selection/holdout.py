"""One model, trained on some of a table's rows and scored on the rest."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from ..datasets.dataset import Dataset
from ..errors import InputError
from ..imbalance import Settings
from ..metrics.confusion import Confusion, confusion
from ..metrics.curves import Curve, curve
from ..thresholds import Goal, choose_threshold
from ..utils.arrays import Floats, Ints
from ..utils.caching import cached
from .cross_validation import cross_val_predict
from .splitters import held_out, make_folds
from .training import train_and_score

FOLDS = 5
# With this many rare rows a column, a model is hardly surer of its training rows than of new ones.
ROWS_PER_COLUMN = 20


@dataclass(frozen=True, eq=False)
class Holdout:
    """Held-out labels (n,) and log-odds (n,), and all that the training rows had to say."""

    y: Ints
    log_odds: Floats
    training_rate: float  # the share of training rows that are positive
    tune: Callable[[Goal], float]
    own_threshold: float
    shift: float  # What prior correction would add to the log-odds.
    notes: tuple[str, ...]

    @cached
    def curve(self) -> Curve:
        return curve(self.y, self.log_odds)

    def threshold(self, goal: Goal | None = None) -> float:
        """In log-odds: the method's own, or the best for `goal` on the training rows."""
        return self.tune(goal) if goal else self.own_threshold

    def counts(self, threshold: float) -> Confusion[float]:
        return confusion(self.y, self.log_odds >= threshold)

    def corrected(self) -> "Holdout":
        """The same model after prior correction. Thresholds move too, so no decision changes."""
        return replace(
            self,
            log_odds=self.log_odds + self.shift,
            tune=lambda goal: self.tune(goal) + self.shift,
            own_threshold=self.own_threshold + self.shift,
            shift=0.0,
        )


def hold_out(
    dataset: Dataset, method: str, settings: Settings, share: float, only: int | None = None
) -> Holdout:
    """Keep back about `share` of each class. Encoding, resampling and fitting see the rest.

    A group of rows stays whole. With `only`, the model has just the feature at that position.
    """
    if only is not None:
        dataset = replace(dataset, variables=(dataset.variables[only],))
    held = held_out(dataset.y, share, settings.seed, dataset.dependence)
    train, test = np.flatnonzero(~held), np.flatnonzero(held)
    if len(np.unique(dataset.y[test])) < 2:
        raise InputError(
            "Each class needs two distinct rows: one to train on, and one to hold out."
        )
    trained, log_odds = train_and_score(dataset, method, settings, train, test)
    in_sample = trained.training_curve
    validation = cache(partial(_validation_curve, dataset, method, settings, train, in_sample))
    overfits = len(trained.task.minority) < ROWS_PER_COLUMN * trained.task.X.shape[1]
    return Holdout(
        dataset.y[test],
        log_odds,
        float(dataset.y[train].mean()),
        lambda goal: choose_threshold(validation() if overfits else in_sample, goal),
        trained.threshold,
        trained.shift,
        trained.notes,
    )


def _validation_curve(
    dataset: Dataset, method: str, settings: Settings, rows: Ints, in_sample: Curve
) -> Curve:
    """The curve of the training rows' out-of-fold scores, if they can be split."""
    training = dataset.take(rows)

    def predict(_: int, train: Ints, test: Ints) -> Floats:
        return train_and_score(training, method, settings, train, test)[1]

    try:
        z = cross_val_predict(predict, make_folds(training.y, training.dependence, FOLDS, seed=0))
    except InputError:
        return in_sample
    validation = curve(training.y[~np.isnan(z)], z[~np.isnan(z)])
    return validation.frontier() if validation.tp[-1] and validation.fp[-1] else in_sample


def class_histograms(holdout: Holdout, edges: Floats) -> Floats:
    """Each class's share of rows in each bin of log-odds, (2, bins). End bins take the tails."""
    z = np.clip(holdout.log_odds, edges[0], edges[-1])
    counts = np.array([np.histogram(z[holdout.y == label], edges)[0] for label in (0, 1)])
    return counts / counts.sum(axis=1, keepdims=True)
