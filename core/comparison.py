"""The result of a fair comparison. It can be judged for any goal without refitting."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from .arrays import Bools, Floats, Ints
from .curves import Curve, curve
from .examiner import Examiner
from .imbalance import Settings
from .judgement import Estimates, Judgement
from .out_of_fold import NEVER_HELD_OUT, OutOfFold
from .tables.copies import Copies
from .thresholds import Goal


@dataclass(frozen=True, eq=False)
class Comparison:
    """Labels y (n,), each row's fold (n,), and what each method made of the held-out rows.

    `skipped` gives the reason for each method that could not run. With `goal=None` each method
    keeps its own threshold. With a goal, all but "none" get the one that served it best on their
    training rows.
    """

    y: Ints
    copies: Copies
    fold: Ints
    results: dict[str, OutOfFold]
    skipped: dict[str, str]
    notes: tuple[str, ...]
    settings: Settings
    _score_estimates: dict[tuple[str, bool], Estimates] = field(default_factory=dict, repr=False)

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(self.results)

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def distinct_rows(self) -> Ints:
        """The number of negative and of positive rows, with copies left uncounted."""
        return np.bincount(self.y[self.copies.originals], minlength=2)

    @property
    def judged(self) -> Bools:
        """The rows that were held out: all of them, but for a class's only row."""
        return self.fold != NEVER_HELD_OUT

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a method: its own probabilities, uncorrected, and its own threshold."""
        return self.judge().table

    def judge(self, goal: Goal | None = None, corrected: bool = False) -> Judgement:
        """Every method's metrics on the pooled held-out rows."""
        costs = (goal.miss_cost, goal.false_alarm_cost) if goal and goal.name == "cost" else None
        return Judgement(
            {
                method: self._of_scores(method, corrected)
                | self._examiner.of_decisions(result, _tuned_for(method, goal), costs)
                for method, result in self.results.items()
            }
        )

    def log_odds(self, method: str, corrected: bool = False) -> Floats:
        """Out-of-fold log-odds (n,)."""
        return self.results[method].log_odds(corrected)

    def called(self, method: str, goal: Goal | None = None) -> Bools:
        """Out-of-fold decisions (n,)."""
        return self.results[method].called(_tuned_for(method, goal))

    def threshold(self, method: str, goal: Goal | None = None) -> float:
        """The threshold to use on corrected log-odds: the median of the folds' thresholds."""
        chosen = self.results[method].thresholds(_tuned_for(method, goal), corrected=True)
        return float(np.median(chosen))

    def curve(self, method: str, corrected: bool = False) -> Curve:
        """The held-out ROC and PR curve, reduced to its corners."""
        return curve(self.y[self.judged], self.log_odds(method, corrected)[self.judged]).corners()

    @cached_property
    def _examiner(self) -> Examiner:
        return Examiner(self.y, self.judged, self.copies)

    def _of_scores(self, method: str, corrected: bool) -> Estimates:
        # Moving the threshold leaves the plain model's scores as they are.
        key = ("none" if method == "threshold" else method), corrected
        if key not in self._score_estimates:
            self._score_estimates[key] = self._examiner.of_scores(self.results[method], corrected)
        return self._score_estimates[key]


def _tuned_for(method: str, goal: Goal | None) -> Goal | None:
    """Doing nothing means leaving the threshold at 0.5, whatever the goal."""
    return None if method == "none" else goal
