"""Out-of-fold scores turned into metrics, with intervals and paired differences."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..utils.caching import cached
from .intervals import Estimate

if TYPE_CHECKING:
    import pandas as pd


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
class MetricTable:
    """Estimates by method and metric. Each table has a row a method and a column a metric."""

    estimates: dict[str, Estimates]
    bounded: bool = True

    @property
    def metrics(self) -> list[str]:
        return [name for name in METRICS if name in next(iter(self.estimates.values()))]

    def value(self, method: str, metric: str) -> float:
        return self.estimates[method][metric].value

    def with_interval(self, method: str, metric: str) -> tuple[float, float, float]:
        """The value, and the ends of its 95% interval."""
        ends = self.estimates[method][metric].interval()
        low, high = np.clip(ends, *METRICS[metric].bounds) if self.bounded else ends
        return self.value(method, metric), low, high

    @cached
    def table(self) -> "pd.DataFrame":
        return self._frame(self.value)

    @cached
    def low(self) -> "pd.DataFrame":
        return self._frame(lambda method, metric: self.with_interval(method, metric)[1])

    @cached
    def high(self) -> "pd.DataFrame":
        return self._frame(lambda method, metric: self.with_interval(method, metric)[2])

    def versus(self, baseline: str) -> "MetricTable":
        """Each method less `baseline` on the same rows."""
        base = self.estimates[baseline]
        differences = {
            method: {name: estimate - base[name] for name, estimate in row.items()}
            for method, row in self.estimates.items()
        }
        return MetricTable(differences, bounded=False)

    def _frame(self, cell: Callable[[str, str], float]) -> "pd.DataFrame":
        import pandas as pd  # The teaching pages run without it.

        cells = [[cell(method, metric) for metric in self.metrics] for method in self.estimates]
        return pd.DataFrame(cells, pd.Index(list(self.estimates), name="method"), self.metrics)
