"""Every weight of a table's model along λ, with the cross-validated loss at each step."""

from dataclasses import dataclass

import numpy as np

from ..datasets.dataset import Dataset
from ..errors import InputError
from ..estimators.paths import PathLoss, PenaltyPath, penalty_path
from ..metrics.scores import log_loss
from ..preprocessing.column_transformer import ColumnTransformer
from ..preprocessing.scaler import StandardScaler
from ..solvers import Settings
from ..utils.arrays import Floats, Ints
from .cross_validation import Progress, cross_validate, no_progress
from .splitters import make_folds

FOLDS = 5
MAX_COLUMNS = 300
MAX_CELLS = 20_000_000
FOR_SCORING = Settings(tolerance=1e-4)  # Far finer than the folds differ from each other.


@dataclass(frozen=True, eq=False)
class TablePath:
    """`terms` names the standardised columns that the path's weights multiply."""

    terms: list[str]
    path: PenaltyPath
    loss: PathLoss

    def leaders(self, how_many: int) -> Ints:
        """The columns that hold the greatest share of ‖w‖₁, summed along the path."""
        sizes = np.abs(self.path.coefs)
        shares = sizes / sizes.sum(axis=1, keepdims=True).clip(1e-300)
        return np.argsort(-shares.sum(axis=0), kind="stable")[:how_many]


def table_path(
    dataset: Dataset,
    strengths: Floats,
    l1_ratio: float,
    progress: Progress = no_progress,
) -> TablePath:
    """The path on every row. Each fold imputes, encodes and scales from its own training rows."""
    y = dataset.y
    if np.count_nonzero(dataset.dependence.class_counts(y), axis=0).min() < 2:
        raise InputError("Cross-validation needs at least two distinct rows of each class.")
    terms, X = _standardised(dataset, np.arange(len(y)))
    path = penalty_path(X, y, l1_ratio, strengths)

    def losses(_: int, train: Ints, test: Ints) -> list[float]:
        X = _standardised(dataset, train)[1]
        models = penalty_path(X[train], y[train], l1_ratio, strengths, settings=FOR_SCORING).models
        unseen = X[test]
        return [log_loss(y[test], model.log_odds(unseen)) for model in models]

    by_fold = cross_validate(losses, make_folds(y, dataset.dependence, FOLDS, seed=0), progress)
    return TablePath(terms, path, PathLoss(strengths, np.array(by_fold)))


def _standardised(dataset: Dataset, training: Ints) -> tuple[list[str], Floats]:
    """Every row's design columns. Indicators are scaled too, so that λ weighs all alike."""
    encoder, rows = ColumnTransformer.fit(dataset, training, add_indicator=False), len(dataset.y)
    pairs = zip(encoder.encoders, dataset.features, strict=True)
    terms = [term for transform, name in pairs for term in transform.terms(name)]
    if len(terms) > MAX_COLUMNS or rows * len(terms) > MAX_CELLS:
        raise InputError(
            f"Paths are drawn for up to {MAX_COLUMNS} columns and {MAX_CELLS:,} cells, and this "
            f"table encodes to {rows:,} rows by {len(terms):,}. Untick some features."
        )
    X = encoder.transform(dataset.variables, np.arange(rows))
    return terms, StandardScaler.fit(X[training]).transform(X)
