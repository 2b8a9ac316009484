"""Would curves or interactions help? The whole search is repeated inside each training fold."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ..datasets.dataset import Dataset
from ..datasets.terms import Terms
from ..utils.arrays import Ints
from .comparison import Comparison
from .cross_validation import Progress, cross_validate, no_progress
from .forward_selection import select_terms
from .intervals import probe_rows
from .out_of_fold import FoldScores, OutOfFold
from .training import train_and_score

MIN_GAIN = 0.01  # of ROC AUC
SEARCHING = "Trying curves and interactions"


@dataclass(frozen=True)
class Suggestion:
    """Terms to add, and the plain model's cross-validated ROC AUC without them and with them.

    `auc_after` is that of the search, not of these very terms: each fold chose its own. `gain`
    is the 95% interval of the paired difference.
    """

    terms: Terms
    auc_before: float
    auc_after: float
    gain: tuple[float, float]

    @property
    def text(self) -> str:
        return (
            f"Letting {self.terms.in_words} raises AUC from {self.auc_before:.2f} to "
            f"{self.auc_after:.2f}."
        )


def search_terms(
    dataset: Dataset, comparison: Comparison, progress: Progress = no_progress
) -> Suggestion | None:
    """The terms that all of the rows choose, if choosing so clearly helps on held-out rows."""
    every_row = np.arange(len(dataset.y))
    terms = select_terms(dataset, every_row, comparison.settings, partial(progress, 0, SEARCHING))
    if not terms:
        return None
    before, after = (
        comparison.scorer.of_scores(result, corrected=True)["roc_auc"]
        for result in (comparison.results["none"], _searched(dataset, comparison, progress))
    )
    gain = after - before
    if gain.value >= MIN_GAIN and gain.interval()[0] > 0 and after.interval()[0] > 0.5:
        return Suggestion(terms, before.value, after.value, gain.interval())
    return None


def _searched(dataset: Dataset, comparison: Comparison, progress: Progress) -> OutOfFold:
    """The plain model's held-out scores when each fold has the terms that its own rows choose."""
    folds, settings, probe = comparison.splits, comparison.settings, probe_rows(dataset.y)

    def evaluate(fold: int, train: Ints, test: Ints) -> FoldScores:
        on_step = partial(progress, fold / len(folds), SEARCHING)
        if not (terms := select_terms(dataset, train, settings, on_step)):
            return comparison.results["none"].by_fold[fold]
        scored = np.r_[test, probe]
        trained, z = train_and_score(dataset.with_terms(terms), "none", settings, train, scored)
        return FoldScores(z[: len(test)], z[len(test) :], trained.shift, trained.threshold, ())

    return OutOfFold(dataset.y, folds, tuple(cross_validate(evaluate, folds, progress)))
