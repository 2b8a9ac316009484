"""Out-of-fold scores turned into metrics, with intervals and paired differences."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .uncertainty import Estimate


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
            method: {name: estimate - base[name] for name, estimate in row.items()}
            for method, row in self.estimates.items()
        }
        return Judgement(differences, bounded=False)

    def _interval_end(self, end: int) -> pd.DataFrame:
        columns = {}
        for name in self.table:
            ends = [row[str(name)].interval()[end] for row in self.estimates.values()]
            columns[name] = np.clip(ends, *METRICS[str(name)].bounds) if self.bounded else ends
        return pd.DataFrame(columns, index=self.table.index)
