"""Out-of-fold scores turned into metrics, with intervals and paired differences."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from .arrays import Bools, Floats, Ints
from .confusion import Confusion, ratio
from .curves import Curve, curve
from .links import sigmoid
from .metrics import brier_score, log_loss
from .thresholds import Goal
from .uncertainty import Estimate, jackknife_groups


@dataclass(frozen=True)
class Metric:
    """`better` is +1 if more is better, −1 if less is, and 0 if neither."""

    label: str
    better: int = 1
    bounds: tuple[float, float] = (0, 1)
    uses_threshold: bool = True


METRICS = {
    "roc_auc": Metric("ROC AUC", uses_threshold=False),
    "average_precision": Metric("Average precision", uses_threshold=False),
    "recall": Metric("Recall"),
    "precision": Metric("Precision"),
    "f1": Metric("F1"),
    "balanced_accuracy": Metric("Balanced accuracy"),
    "mcc": Metric("MCC", bounds=(-1, 1)),
    "cost": Metric("Cost per row", -1, (0, np.inf)),
    "brier": Metric("Brier score", -1, uses_threshold=False),
    "log_loss": Metric("Log loss", -1, (0, np.inf), uses_threshold=False),
    "mean_predicted": Metric("Mean prediction", 0, uses_threshold=False),
}
Estimates = dict[str, Estimate]


@dataclass(frozen=True, eq=False)
class Judgement:
    """Estimates by method and metric. Each table has a row a method and a column a metric."""

    estimates: dict[str, Estimates]
    bounded: bool = True

    @cached_property
    def table(self) -> pd.DataFrame:
        rows = [{name: e.value for name, e in row.items()} for row in self.estimates.values()]
        table = pd.DataFrame(rows, index=pd.Index(list(self.estimates), name="method"))
        return table[[name for name in METRICS if name in table]]

    @cached_property
    def low(self) -> pd.DataFrame:
        """The lower ends of the 95% intervals."""
        return self._interval_end(0)

    @cached_property
    def high(self) -> pd.DataFrame:
        return self._interval_end(1)

    def versus(self, baseline: str) -> "Judgement":
        """Each method less `baseline` on the same rows."""
        base = self.estimates[baseline]
        differences = {
            method: {name: _difference(estimate, base[name]) for name, estimate in row.items()}
            for method, row in self.estimates.items()
        }
        return Judgement(differences, bounded=False)

    def _interval_end(self, end: int) -> pd.DataFrame:
        columns = {}
        for name in self.table:
            ends = [row[str(name)].interval()[end] for row in self.estimates.values()]
            columns[name] = np.clip(ends, *METRICS[str(name)].bounds) if self.bounded else ends
        return pd.DataFrame(columns, index=self.table.index)


def _difference(estimate: Estimate, base: Estimate) -> Estimate:
    """Methods that share a model share its estimates, which no row could tell apart."""
    return replace(estimate - base, one_row=0) if estimate is base else estimate - base


class Examiner:
    """Measures predictions of the labels y (n,), on the rows where `judged` is true."""

    def __init__(self, y: Ints, judged: Bools) -> None:
        rows = np.flatnonzero(judged)
        group = jackknife_groups(y[rows])
        # Lined up by group and then class, any group's negatives or positives are one slice.
        cell = (2 * group + y[rows]).astype(np.int8)
        self.rows = rows[np.argsort(cell, kind="stable")]
        self.y = y[self.rows]
        self.sizes = np.bincount(cell, minlength=2 * group.max() + 2).reshape(-1, 2)
        self.one_rare_row = 1 / max(1, int(self.sizes.sum(axis=0).min()))

    def of_scores(self, log_odds: Floats) -> Estimates:
        """The metrics that need no threshold."""
        z, n = log_odds[self.rows], len(self.y)
        return self._of_ranking(z) | {
            "brier": self._mean([brier_score(*part) for part in self._groups(z)], 1 / n),
            "log_loss": self._mean([log_loss(*part) for part in self._groups(z)], np.log(n) / n),
            "mean_predicted": self._mean([sigmoid(part).mean() for _, part in self._groups(z)], 0),
        }

    def of_decisions(self, called: Bools, goal: Goal | None) -> Estimates:
        """The metrics of the confusion matrix, and the cost if that is the goal."""
        by_group = np.reshape([part.sum() for part in self._cells(called[self.rows])], (-1, 2))
        fp, tp = _whole_then_without_each(by_group).T
        negatives, positives = _whole_then_without_each(self.sizes).T
        counts = Confusion(tp, fp, positives - tp, negatives - fp)
        estimates = {
            "recall": _estimate(counts.recall, 1 / max(1, positives[0])),
            "precision": _estimate(counts.precision, 1 / max(1, tp[0] + fp[0])),
            "f1": _estimate(counts.f1, 1 / max(1, positives[0])),
            "balanced_accuracy": _estimate(counts.balanced_accuracy, self.one_rare_row / 2),
            "mcc": _estimate(counts.mcc, self.one_rare_row),
        }
        if goal and goal.name == "cost":
            costs = goal.miss_cost, goal.false_alarm_cost
            estimates["cost"] = _estimate(counts.cost(*costs), max(costs) / len(self.y))
        return estimates

    def _of_ranking(self, z: Floats) -> Estimates:
        whole = curve(self.y, z).corners()
        cuts, areas = whole.thresholds, [(whole.roc_auc, whole.average_precision)]
        cells = self._cells(z)
        for parts in zip(cells[::2], cells[1::2], strict=True):
            fp, tp = (len(part) - np.sort(part).searchsorted(cuts) for part in parts)
            rest = Curve(cuts, whole.tp - tp, whole.fp - fp)
            areas.append((rest.roc_auc, rest.average_precision))
        auc, precision = np.transpose(areas)
        return {
            "roc_auc": _estimate(auc, self.one_rare_row / 2),
            "average_precision": _estimate(precision, self.one_rare_row),
        }

    def _mean(self, group_means: list[float], one_row: float) -> Estimate:
        sizes = self.sizes.sum(axis=1)
        totals = _whole_then_without_each(np.multiply(group_means, sizes))
        return _estimate(ratio(totals, _whole_then_without_each(sizes)), one_row)

    def _cells(self, values: Floats | Bools) -> list[Floats]:
        return np.split(values, np.cumsum(self.sizes)[:-1])  # type: ignore[arg-type]

    def _groups(self, z: Floats) -> list[tuple[Ints, Floats]]:
        edges = np.cumsum(self.sizes.sum(axis=1))[:-1]
        return list(zip(np.split(self.y, edges), np.split(z, edges), strict=True))


def _whole_then_without_each(by_group: Floats | Ints) -> Floats:
    """From amounts by group (G, ...), their total and then the total less each: (G + 1, ...)."""
    total = by_group.sum(axis=0, keepdims=True, dtype=float)
    return np.concatenate([total, total - by_group])


def _estimate(values: Floats, one_row: float) -> Estimate:
    return Estimate(float(values[0]), values[1:], float(one_row))
