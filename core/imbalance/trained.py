"""What a method hands back: a scorer, a threshold, and how it changed the training rows."""

from dataclasses import dataclass, field

import numpy as np

from ..logistic.links import sigmoid
from ..logistic.model import Model
from ..metrics.curves import Curve
from ..utils.arrays import Bools, Floats, Ints
from ..utils.caching import cached
from .correction import prior_shift, refitted_shift
from .ensemble import Ensemble, Member
from .scores import TrainingScores
from .synthetic import Synthetic
from .task import Task

RATIO_MET = "The classes already meet the ratio, so the rows were left as they are."


@dataclass(frozen=True, eq=False)
class Cleaning:
    """The rows that a cleaning method looked at: the training rows, then any synthetic ones."""

    table: Floats  # (n + s, d)
    labels: Ints  # (n + s,)
    removed: Bools  # (n + s,)
    neighbours: Ints  # (r, k): the nearest rows of each one that was removed, nearest first


@dataclass(frozen=True, eq=False)
class Trained:
    """A method's result.

    `weights` (n,) is how much each original row counted: its weight, its number of copies, or its
    mean count over an ensemble's members; 0 if it was dropped. `threshold` is in raw log-odds.
    """

    task: Task = field(repr=False)
    model: Model | Ensemble
    weights: Floats
    synthetic: Synthetic | None = None
    threshold: float = 0.0
    remarks: tuple[str, ...] = ()
    cleaning: Cleaning | None = None

    def log_odds(self, X: Floats, corrected: bool = False) -> Floats:
        """The method's own log-odds (n,), or those corrected to the true class rate."""
        return self.model.log_odds(X) + (self.shift if corrected else 0.0)

    def probabilities(self, X: Floats, corrected: bool = False) -> Floats:
        return sigmoid(self.log_odds(X, corrected))

    def predict(self, X: Floats) -> Bools:
        """Which rows the method calls positive. Correction moves the threshold too, not these."""
        return self.log_odds(X) >= self.threshold

    @property
    def training_log_odds(self) -> Floats:
        """Raw log-odds (n,) of the original training rows."""
        return self._scores.log_odds

    @property
    def training_curve(self) -> Curve:
        """The thresholds worth choosing from, and what each does on the training rows."""
        return self._scores.curve

    @cached
    def _scores(self) -> TrainingScores:
        return self.task.scores_of(self.model)

    @cached
    def shift(self) -> float:
        """What prior correction adds to the log-odds."""
        if self.synthetic is None and self.cleaning is None and not self.members:
            return prior_shift(self.before, self.after)
        # Made-up rows, chosen rows and pooled scores change more than the class rate, so no
        # formula undoes them.
        return refitted_shift(self.training_log_odds, self.task.y)

    @property
    def members(self) -> tuple[Member, ...]:
        return self.model.members if isinstance(self.model, Ensemble) else ()

    @property
    def dropped(self) -> Bools:
        """The rows that no model was fitted to."""
        return self.weights == 0

    @property
    def kept_synthetic(self) -> Bools:
        """Which of the synthetic rows the model was fitted to."""
        if self.cleaning is not None:
            return ~self.cleaning.removed[len(self.weights) :]
        return np.ones(len(self.synthetic.source) if self.synthetic else 0, bool)

    @property
    def before(self) -> tuple[int, int]:
        """The number of negative and of positive rows."""
        negatives, positives = np.bincount(self.task.y)
        return int(negatives), int(positives)

    @property
    def after(self) -> tuple[float, float]:
        """The rows, or the weight, of each class as a model saw them."""
        totals = np.bincount(self.task.y, self.weights)
        if self.synthetic is not None:
            totals[self.task.minority_label] += self.kept_synthetic.sum()
        return float(totals[0]), float(totals[1])

    @property
    def notes(self) -> tuple[str, ...]:
        """Whatever did not go as the settings asked, in words."""
        models = [self.model] if isinstance(self.model, Model) else [m.model for m in self.members]
        if all(model.converged for model in models):
            return self.remarks
        return (*self.remarks, "A fit did not settle. A larger penalty would help.")


def untouched(task: Task, *remarks: str) -> Trained:
    """The plain model of the rows as they are."""
    return Trained(task, task.plain_model, np.ones(len(task.y)), remarks=remarks)


def pooled(task: Task, ensemble: Ensemble) -> Trained:
    """An ensemble's result: every member saw all of the minority and a subset of the majority."""
    drawn = np.concatenate([member.subset for member in ensemble.members])
    weights = np.bincount(drawn, minlength=len(task.y)) / len(ensemble.members)
    weights[task.minority] = 1
    return Trained(task, ensemble, weights)
