"""The result of a fair comparison. It can be judged for any goal without refitting."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..datasets.dependence import Dependence
from ..imbalance import Settings
from ..logistic.links import logit
from ..metrics.confusion import Confusion, confusion
from ..metrics.curves import Curve, curve
from ..thresholds import Goal, rounded_threshold
from ..utils.arrays import Bools, Floats, Ints
from ..utils.caching import cached
from .jackknife import JackknifeScorer
from .metric_table import Estimates, MetricTable
from .out_of_fold import OutOfFold
from .splitters import Folds

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Comparison:
    """Labels y (n,), how the rows were split, and what each method made of the held-out ones.

    `skipped` gives the reason for each method that could not run. With `goal=None` each method
    keeps its own threshold. With a goal, all but "none" get one that is tuned for it.
    """

    y: Ints
    dependence: Dependence
    splits: Folds
    results: dict[str, OutOfFold]
    skipped: dict[str, str]
    notes: tuple[str, ...]
    settings: Settings
    _score_estimates: dict[tuple[OutOfFold, bool], Estimates] = field(
        default_factory=dict, repr=False
    )

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(self.results)

    @property
    def fold(self) -> Ints:
        return self.splits.of_row

    @property
    def folds(self) -> int:
        return len(self.splits)

    @property
    def judged(self) -> Bools:
        return self.splits.judged

    @cached
    def table(self) -> "pd.DataFrame":
        """A row a method: its own probabilities, uncorrected, and its own threshold."""
        return self.judge().table

    def judge(self, goal: Goal | None = None, corrected: bool = False) -> MetricTable:
        """Every method's metrics on the held-out rows, which no fold's threshold was tuned on."""
        costs = (goal.miss_cost, goal.false_alarm_cost) if goal and goal.name == "cost" else None
        return MetricTable(
            {
                method: self._of_scores(result, corrected)
                | self.scorer.of_decisions(result, self._tuned_for(method, goal), costs)
                for method, result in self.results.items()
            }
        )

    def log_odds(self, method: str, corrected: bool = False) -> Floats:
        """Out-of-fold log-odds (n,)."""
        return self.results[method].log_odds(corrected)

    def predictions(self, method: str, goal: Goal | None = None) -> Bools:
        """The decisions (n,) behind `judge`, each at its own fold's threshold."""
        return self.results[method].predictions(self._tuned_for(method, goal))[0]

    def threshold(self, method: str, goal: Goal | None = None) -> float:
        """The corrected probability from which to predict positive. 0 flags every row."""
        exact = self.results[method].threshold(self._tuned_for(method, goal))
        scores = self.log_odds(method, corrected=True)[self.judged]
        if goal and goal.name == "budget":  # Rounding must not spend more than there is.
            return rounded_threshold(exact, scores, slack=0)
        return rounded_threshold(exact, scores)

    def confusion(self, method: str, threshold: float) -> Confusion[float]:
        """What one threshold, a corrected probability, does on all of the held-out rows."""
        predicted = self.log_odds(method, corrected=True) >= logit(threshold)
        return confusion(self.y[self.judged], predicted[self.judged])

    def curve(self, method: str, corrected: bool = False) -> Curve:
        """The held-out ROC and PR curve, reduced to its corners."""
        return curve(self.y[self.judged], self.log_odds(method, corrected)[self.judged]).corners()

    @cached
    def scorer(self) -> JackknifeScorer:
        return JackknifeScorer(self.y, self.splits, self.dependence)

    def _of_scores(self, result: OutOfFold, corrected: bool) -> Estimates:
        if (result, corrected) not in self._score_estimates:
            self._score_estimates[result, corrected] = self.scorer.of_scores(result, corrected)
        return self._score_estimates[result, corrected]

    def _tuned_for(self, method: str, goal: Goal | None) -> Goal | None:
        """Doing nothing keeps 0.5, unless a budget sets the threshold. Moving it needs a goal."""
        if goal and goal.name == "budget":
            return goal
        return {"none": None, "threshold": goal or self.settings.goal}.get(method, goal)
