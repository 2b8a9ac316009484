"""What the user wants from a classifier, and the threshold that serves it best."""

from dataclasses import dataclass

import numpy as np

from .curves import Curve
from .errors import InputError

GOALS = {
    "f1": "F1",
    "balanced_accuracy": "Balanced accuracy (Youden's J)",
    "mcc": "MCC",
    "recall": "A required recall",
    "cost": "Lowest cost",
    "average_precision": "Average precision",
    "roc_auc": "ROC AUC",
    "brier": "Brier score",
    "log_loss": "Log loss",
}


@dataclass(frozen=True)
class Goal:
    """One of GOALS. `recall` counts only for "recall", and the two costs only for "cost"."""

    name: str = "f1"
    recall: float = 0.8
    miss_cost: float = 1.0
    false_alarm_cost: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in GOALS:
            raise InputError(f"The goal must be one of: {', '.join(GOALS)}.")
        if not 0 < self.recall <= 1:
            raise InputError("The required recall must be above 0 and at most 1.")
        if not (0 < self.miss_cost < np.inf and 0 < self.false_alarm_cost < np.inf):
            raise InputError("The costs of a miss and of a false alarm must both be above 0.")

    @property
    def metric(self) -> str:
        """What methods are ranked by. Once a required recall is met, precision is what is left."""
        return "precision" if self.name == "recall" else self.name


def choose_threshold(curve: Curve, goal: Goal) -> float:
    """The highest of the best thresholds for `goal`, on the scale of the curve's scores.

    Give it the curve of training or validation rows, never of the rows that will judge it.
    A goal that involves no threshold borrows one: Youden's J for ROC AUC, and F1 for the rest.
    """
    if not (curve.tp[-1] and curve.fp[-1]):
        raise InputError("Choosing a threshold needs rows of both classes.")
    counts = curve.counts
    match goal.name:
        case "recall":
            merit = (counts.recall >= goal.recall - 1e-12).astype(float)
        case "cost":
            merit = -counts.cost(goal.miss_cost, goal.false_alarm_cost)
        case "balanced_accuracy" | "roc_auc":
            merit = counts.youden
        case "mcc":
            merit = np.nan_to_num(counts.mcc)
        case _:
            merit = counts.f1
    return float(curve.thresholds[np.argmax(merit)])
