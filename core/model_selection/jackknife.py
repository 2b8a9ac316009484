"""Measuring a method's out-of-fold predictions, along with what their intervals need."""

import numpy as np

from ..datasets.dependence import Dependence
from ..logistic.links import cross_entropy, sigmoid
from ..metrics.confusion import Confusion, ratio
from ..metrics.curves import Curve, curve
from ..metrics.scores import squared_error
from ..thresholds import Goal
from ..utils.arrays import Bools, Floats, Ints
from .intervals import Estimate, jackknife_groups, probe_rows
from .metric_table import Estimates
from .out_of_fold import OutOfFold
from .splitters import Folds


class JackknifeScorer:
    """Measures predictions of the labels y (n,), on the rows that were held out.

    Each metric is taken 1 + G + K times: on all held-out predictions, without each group of rows,
    and for each fold's model on the probe rows.
    """

    def __init__(self, y: Ints, folds: Folds, dependence: Dependence) -> None:
        rows = np.flatnonzero(folds.judged)
        scored = dependence.take(rows)
        group = jackknife_groups(y[rows], scored)
        one_negative, self.one_positive = 1 / scored.cases(y[rows]).clip(1)
        self.one_rare_row = max(one_negative, self.one_positive)
        # Lined up by group and then class, any group's negatives or positives are one slice.
        cell = (2 * group + y[rows]).astype(np.int8)
        order = np.argsort(cell, kind="stable")
        self.rows, self.cell, self.y = rows[order], cell[order], y[rows[order]]
        self.periods = [folds.of_row[self.rows] == k for k in range(len(folds) * folds.in_time)]
        self.sizes = np.bincount(cell, minlength=max(4, 2 * group.max() + 2)).reshape(-1, 2)
        self.probe_y = y[probe_rows(y)]
        self.probe_scale = np.bincount(y) / np.bincount(self.probe_y)  # rows that each stands for

    def of_scores(self, result: OutOfFold, corrected: bool) -> Estimates:
        """The metrics that need no threshold."""
        z, probe = result.log_odds(corrected)[self.rows], result.probe_log_odds(corrected)
        y, probe_y, n = self.y, self.probe_y, len(self.y)
        auc, precision = self._areas(z, probe)
        brier = self._means(squared_error(z, y), squared_error(probe, probe_y))
        loss = self._means(cross_entropy(z, y), cross_entropy(probe, probe_y))
        return {
            "roc_auc": self._estimate(auc, self.one_rare_row),
            "average_precision": self._estimate(precision, self.one_rare_row),
            "brier": self._estimate(brier, 1 / n),
            "log_loss": self._estimate(loss, np.log(n) / n),
            "mean_predicted": self._estimate(self._means(sigmoid(z), sigmoid(probe)), 0),
        }

    def of_decisions(
        self, result: OutOfFold, goal: Goal | None, costs: tuple[float, float] | None
    ) -> Estimates:
        """The metrics of the confusion matrix, and the cost, given those of a miss and an alarm."""
        predicted, probe = result.predictions(goal)
        fp, tp = self._class_totals(predicted[self.rows], probe).T
        negatives, positives = self._class_sizes(len(probe)).T
        counts = Confusion(tp, fp, positives - tp, negatives - fp)
        estimates = {
            "recall": self._estimate(counts.recall, self.one_positive),
            "precision": self._estimate(counts.precision, 1 / max(1, tp[0] + fp[0])),
            "f1": self._estimate(counts.f1, self.one_positive),
            "balanced_accuracy": self._estimate(counts.balanced_accuracy, self.one_rare_row / 2),
            "mcc": self._estimate(counts.mcc, self.one_rare_row),
        }
        if costs:
            estimates["cost"] = self._estimate(counts.cost(*costs), max(costs) / len(self.y))
        return estimates

    def _areas(self, z: Floats, probe: Floats) -> tuple[Floats, Floats]:
        """ROC AUC and average precision, each (1 + G + K,)."""
        by_rows = self._jackknife_areas(z, slice(None))
        if self.periods:
            # One model ranks the rows of the period to come. Pairs from different periods would
            # credit it with knowing that a spell of one class tends to go on.
            auc, _, pairs = np.transpose([self._jackknife_areas(z, p) for p in self.periods])
            if pairs[0].any():
                by_rows[:, 0] = ratio(np.nansum(auc * pairs, axis=1), pairs.sum(axis=1))
        (per_negative, per_positive), by_models = self.probe_scale, []
        for scores in probe:
            sample = curve(self.probe_y, scores)
            model = Curve(sample.thresholds, per_positive * sample.tp, per_negative * sample.fp)
            by_models.append((model.roc_auc, model.average_precision))
        auc, precision = np.vstack([by_rows[:, :2], by_models]).T
        return auc, precision

    def _jackknife_areas(self, z: Floats, among: Bools | slice) -> Floats:
        """Both areas and the number of pairs (1 + G, 3): of some rows, then less each group."""
        whole = curve(self.y[among], z[among]).corners()
        cuts, curves = whole.thresholds, [whole]
        cells = np.split(z[among], self.cell[among].searchsorted(np.arange(1, self.sizes.size)))
        for group in zip(cells[::2], cells[1::2], strict=True):
            fp, tp = (len(part) - np.sort(part).searchsorted(cuts) for part in group)
            curves.append(Curve(cuts, whole.tp - tp, whole.fp - fp))
        return np.array([(c.roc_auc, c.average_precision, c.tp[-1] * c.fp[-1]) for c in curves])

    def _means(self, values: Floats, probe: Floats) -> Floats:
        totals, sizes = self._class_totals(values, probe), self._class_sizes(len(probe))
        return ratio(totals.sum(axis=1), sizes.sum(axis=1))

    def _class_totals(self, values: Floats | Bools, probe: Floats | Bools) -> Floats:
        """Sums of the rows' values (n,) and (K, m) over negatives and positives: (1 + G + K, 2)."""
        cells = np.split(values, np.cumsum(self.sizes)[:-1])
        by_group = np.reshape([cell.sum() for cell in cells], (-1, 2))
        classes = np.split(probe, [np.count_nonzero(self.probe_y == 0)], axis=1)
        return self._stack(by_group, np.column_stack([part.sum(axis=1) for part in classes]))

    def _class_sizes(self, models: int) -> Floats:
        return self._stack(self.sizes, np.tile(np.bincount(self.probe_y), (models, 1)))

    def _stack(self, by_group: Floats | Ints, by_model: Floats | Ints) -> Floats:
        total = by_group.sum(axis=0)
        return np.vstack([total, total - by_group, by_model * self.probe_scale])

    def _estimate(self, values: Floats, one_row: float) -> Estimate:
        by_rows, by_models = np.split(values[1:], [len(self.sizes)])
        return Estimate(float(values[0]), by_rows, by_models, float(one_row))
