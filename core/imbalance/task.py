"""What a method is given: training rows, settings, and the work that methods can share."""

from dataclasses import dataclass, field

import numpy as np

from ..errors import InputError
from ..estimators.fitting import fit
from ..limits import MAX_MEMBERS, MAX_NEIGHBOURS
from ..logistic.model import Model
from ..solvers import Settings as SolverSettings
from ..thresholds import Goal
from ..utils.arrays import Floats, Ints
from ..utils.caching import cached
from ..utils.sparse import Matrix, take_rows
from ..utils.validation import as_matrix
from .ensemble import Ensemble
from .neighbours.neighbourhood import Neighbourhood
from .scores import TrainingScores

# This leaves the loss within about 1e-12 of its least, far below anything a metric can show.
CLOSE_ENOUGH = SolverSettings(tolerance=1e-6)
# With many columns the last digits are most of the work. A trial fit then stops once its error is
# this share of what the luck of the sample causes, which is about √(d/n).
MANY_COLUMNS, SHARE_OF_SAMPLING_ERROR = 500, 0.02
# With fewer, a model of other rows is sure and wrong about these, and a worse start than none.
WARM_ROWS_PER_COLUMN = 4


@dataclass(frozen=True)
class Settings:
    """Every method's settings. Hashable, so that it can be a cache key."""

    k: int = 5  # neighbours that a synthetic row may head for
    ratio: float = 1.0  # minority rows wanted for each majority row
    members: int = 10
    costs: tuple[float, float] | None = None  # of a false alarm and a miss; None balances
    l2: float | None = None  # None is 1/Σs, scikit-learn's C = 1: slight, yet always finite
    seed: int = 0
    # The 0/1 indicator columns of each categorical feature. Neither type can be hashed.
    categories: tuple[slice | list[int], ...] = field(default=(), hash=False)
    first_row: int | None = None  # the minority row that makes the first synthetic row

    def __post_init__(self) -> None:
        for name, value, most in (
            ("neighbours", self.k, MAX_NEIGHBOURS),
            ("members", self.members, MAX_MEMBERS),
        ):
            if not (isinstance(value, int | np.integer) and 1 <= value <= most):
                raise InputError(f"The number of {name} must be a whole number from 1 to {most}.")
        if not 0 < self.ratio <= 1:
            raise InputError("The ratio of minority to majority must be above 0 and at most 1.")
        if not (isinstance(self.seed, int | np.integer) and self.seed >= 0):
            raise InputError("The seed must be a whole number, 0 or more.")
        _ = self.goal  # checks the costs

    @property
    def goal(self) -> Goal:
        """What rebalancing aims at: errors at their costs, or else both classes alike."""
        if self.costs is None:
            return Goal("balanced_accuracy")
        return Goal("cost", false_alarm_cost=self.costs[0], miss_cost=self.costs[1])


class Task:
    """Rows X (n, d), maybe sparse, and 0/1 labels y. `minority` and `majority` are row numbers.

    The models of a trial, such as a fold, are only scored, and never handed over.
    """

    def __init__(self, X: Matrix, y: Ints, settings: Settings, is_trial: bool = False) -> None:
        self.X, self.y = two_class_rows(X, y)
        self.settings, self.is_trial = settings, is_trial
        negatives, positives = np.flatnonzero(self.y == 0), np.flatnonzero(self.y)
        self.minority_label = int(len(positives) <= len(negatives))
        self.minority, self.majority = (
            (positives, negatives) if self.minority_label else (negatives, positives)
        )

    @property
    def shortfall(self) -> int:
        """How many more minority rows would meet the ratio."""
        wanted = int(self.settings.ratio * len(self.majority) + 1e-9)
        return max(0, wanted - len(self.minority))

    @cached
    def plain_model(self) -> Model:
        return self.fit(self.X, self.y)

    @cached
    def neighbourhood(self) -> Neighbourhood:
        settings = self.settings
        return Neighbourhood(self.X, self.y, self.minority, settings.categories, settings.k)

    def scores_of(self, model: Model | Ensemble) -> TrainingScores:
        """A model's scores on these rows. Methods that keep the plain model share its scores."""
        if model is vars(self).get("plain_model"):
            return self._plain_scores
        return TrainingScores(model, self.X, self.y)

    @cached
    def _plain_scores(self) -> TrainingScores:
        return TrainingScores(self.plain_model, self.X, self.y)

    def random(self) -> np.random.Generator:
        """A fresh stream, so that no method's draws depend on which others ran."""
        return np.random.default_rng(self.settings.seed)

    def fit(
        self, X: Matrix, y: Ints, weights: Floats | None = None, start: Model | None = None
    ) -> Model:
        l2 = self.settings.l2
        if l2 is None:
            l2 = 1 / (len(y) if weights is None else weights.sum())
        settings, columns = CLOSE_ENOUGH, X.shape[1]
        if self.is_trial and columns >= MANY_COLUMNS:
            sampling_error = min(columns / len(y), 1) ** 0.5
            settings = SolverSettings(tolerance=SHARE_OF_SAMPLING_ERROR * sampling_error)
        return fit(X, y, l2=l2, sample_weight=weights, start=start, settings=settings)

    def fit_rebalanced(self, X: Matrix, y: Ints, weights: Floats | None = None) -> Model:
        """A model of all the rows, with more rows or other weights.

        Few rows for many columns are all but separable, so rebalancing hardly moves their fit.
        """
        is_near = self.X.shape[1] >= max(MANY_COLUMNS, len(self.y) / WARM_ROWS_PER_COLUMN)
        return self.fit(X, y, weights, self.plain_model if is_near else None)

    def fit_against(self, majority_rows: Ints, start: Model | None = None) -> Model:
        """A model of the whole minority against some of the majority, which may be repeated."""
        drawn = np.concatenate([self.minority, majority_rows])
        rows, copies = np.unique(drawn, return_counts=True)
        is_near = len(drawn) >= WARM_ROWS_PER_COLUMN * self.X.shape[1]
        X = take_rows(self.X, rows)
        return self.fit(X, self.y[rows], copies.astype(float), start if is_near else None)


def two_class_rows(X: Matrix, y: Ints) -> tuple[Matrix, Ints]:
    """X and y as arrays, or a refusal that says what is wrong with them."""
    X, y = as_matrix(X), np.asarray(y)
    if y.shape != (X.shape[0],) or not X.shape[1]:
        raise InputError("There must be at least one feature, and a label for each row.")
    if not ((y == 0) | (y == 1)).all():
        raise InputError("Imbalance methods need two classes, labelled 0 and 1.")
    if y.all() or not y.any():
        raise InputError("Imbalance methods need rows of both classes.")
    return X, y.astype(np.intp, copy=False)
