"""Measuring a method's out-of-fold predictions, along with what their intervals need."""

import numpy as np

from .arrays import Bools, Floats, Ints
from .confusion import Confusion, ratio
from .curves import Curve, curve
from .judgement import Estimates
from .links import cross_entropy, sigmoid
from .metrics import squared_error
from .out_of_fold import OutOfFold
from .tables.copies import Copies
from .thresholds import Goal
from .uncertainty import Estimate, jackknife_groups, probe_rows


class Examiner:
    """Measures predictions of the labels y (n,), on the rows where `judged` is true.

    Each metric is taken 1 + G + K times: on all held-out predictions, without each group of rows,
    and for each fold's model on the probe rows.
    """

    def __init__(self, y: Ints, judged: Bools, copies: Copies) -> None:
        rows, distinct = np.flatnonzero(judged), copies.originals[judged[copies.originals]]
        # Copies are one piece of evidence, so they are left out together and count as one row.
        group = np.zeros(len(y), dtype=np.intp)
        group[distinct] = jackknife_groups(y[distinct])
        group = group[copies.originals][copies.source[rows]]
        one_negative, self.one_positive = 1 / np.bincount(y[distinct], minlength=2).clip(1)
        self.one_rare_row = max(one_negative, self.one_positive)
        # Lined up by group and then class, any group's negatives or positives are one slice.
        cell = (2 * group + y[rows]).astype(np.int8)
        self.rows = rows[np.argsort(cell, kind="stable")]
        self.y = y[self.rows]
        self.sizes = np.bincount(cell, minlength=2 * group.max() + 2).reshape(-1, 2)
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
        probe = result.probe_log_odds() >= result.thresholds(goal)[:, None]
        fp, tp = self._class_totals(result.called(goal)[self.rows], probe).T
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

    def _areas(self, z: Floats, probe: Floats) -> Floats:
        """ROC AUC and average precision, (2, 1 + G + K)."""
        whole = curve(self.y, z).corners()
        cuts, areas = whole.thresholds, [(whole.roc_auc, whole.average_precision)]
        cells = np.split(z, np.cumsum(self.sizes)[:-1])
        for group in zip(cells[::2], cells[1::2], strict=True):
            fp, tp = (len(part) - np.sort(part).searchsorted(cuts) for part in group)
            rest = Curve(cuts, whole.tp - tp, whole.fp - fp)
            areas.append((rest.roc_auc, rest.average_precision))
        for scores in probe:
            sample, (per_negative, per_positive) = curve(self.probe_y, scores), self.probe_scale
            model = Curve(sample.thresholds, per_positive * sample.tp, per_negative * sample.fp)
            areas.append((model.roc_auc, model.average_precision))
        return np.transpose(areas)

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
