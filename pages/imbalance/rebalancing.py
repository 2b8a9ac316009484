"""An imbalance method run on points in a plane, beside the plain model of the same points."""

from dataclasses import dataclass, replace

import numpy as np

from core.imbalance import METHODS, Settings, Task, Trained
from core.logistic.links import sigmoid
from core.metrics.confusion import Confusion, confusion
from core.metrics.curves import curve
from core.preprocessing.scaler import StandardScaler
from core.utils.arrays import Bools, Floats
from core.utils.caching import cached
from ui.data.points import Points

CLEANERS = ("tomek", "enn", "smote_tomek", "smote_enn")


@dataclass(frozen=True)
class Scores:
    """How a model did on the test samples."""

    counts: Confusion[float]
    roc_auc: float
    mean_predicted: float


class Rebalancing:
    def __init__(self, points: Points, standardise: bool, method: str, given: Settings) -> None:
        self.points, self.method = points, method
        X, y = points.training
        # Generated points keep their units, so that near rows also look near.
        self.is_category = _is_yes_or_no(X) & standardise
        scaled, mean, spread = ~self.is_category & standardise, np.zeros(2), np.ones(2)
        if scaled.any():
            fitted = StandardScaler.fit(X[:, scaled])
            mean[scaled], spread[scaled] = fitted.mean, fitted.spread
        self.scaler = StandardScaler(mean, spread)
        categories = tuple(slice(j, j + 1) for j in range(2) if self.is_category[j])
        task = Task(self.scaler.transform(X), y, replace(given, categories=categories))
        self.trained, self.plain = METHODS[method].run(task), METHODS["none"].run(task)

    @property
    def is_cascade(self) -> bool:
        return self.method == "balance_cascade"

    @cached
    def before(self) -> Scores:
        return self._scores(self.plain)

    @cached
    def after(self) -> Scores:
        return self._scores(self.trained)

    def _scores(self, trained: Trained) -> Scores:
        X, y = self.points.testing
        z = trained.log_odds(self.scaler.transform(X)) if len(y) else np.zeros(0)
        mean = float(sigmoid(z).mean()) if len(y) else np.nan
        return Scores(confusion(y, z >= trained.threshold), curve(y, z).roc_auc, mean)


def _is_yes_or_no(X: Floats) -> Bools:
    return np.asarray(((X == 0) | (X == 1)).all(axis=0))


def with_outlier(points: Points) -> Points:
    """One more minority training row, the last, on the far side of the majority."""
    X, y = points.training
    minority = Task(X, y, Settings()).minority_label
    near, far = (points.plane.to_own(X[y == label]) for label in (minority, 1 - minority))
    depth = far @ (far.mean(axis=0) - near.mean(axis=0))
    deepest = far[depth >= np.quantile(depth, 0.85)].mean(axis=0)
    # A column of 0s and 1s has no values between them.
    place = points.plane.to_data(deepest)
    place = np.where(_is_yes_or_no(X), place.round(), place)
    return replace(
        points,
        X=np.vstack([points.X, place]),
        y=np.r_[points.y, minority],
        held=np.r_[points.held, False],
        shown=np.r_[points.shown, True],
        key=(points.key, "outlier"),
    )
