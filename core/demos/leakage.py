"""The leakage lesson: SMOTE before the split finds a signal in pure noise."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..imbalance import Settings, Task, train
from ..imbalance.synthetic import Synthetic, synthesise
from ..metrics.curves import Curve, curve
from ..model_selection.cross_validation import cross_val_predict
from ..model_selection.splitters import Folds, stratified_folds
from ..utils.arrays import Floats, Ints

FOLDS = 5


@dataclass(frozen=True)
class Leakage:
    """Cross-validated curves on the same noise, with SMOTE before the split and inside it.

    `resampled` is the table that SMOTE made before the split, and `fold` has each row's fold.
    """

    before_split: Curve
    inside_split: Curve
    resampled: Synthetic
    fold: Ints


def leakage(rows: int = 200, features: int = 30, positives: int = 10, seed: int = 0) -> Leakage:
    """Labels have nothing to do with the features, so an honest AUC is 0.5, give or take luck.

    Oversample first, and each held-out synthetic row has its parents among the training rows.
    """
    if not 3 <= positives < rows - positives:
        raise InputError("The lesson needs at least three positives, and more negatives than that.")
    X = np.random.default_rng(seed).standard_normal((rows, features))
    y = (np.arange(rows) < positives).astype(np.intp)
    settings = Settings(seed=seed)
    inside = _out_of_fold("smote", X, y, stratified_folds(y, FOLDS, seed), settings)
    made = synthesise(Task(X, y, settings), np.ones(positives))
    fold = stratified_folds(made.labels, FOLDS, seed)
    return Leakage(
        _out_of_fold("none", made.table, made.labels, fold, settings), inside, made, fold
    )


def _out_of_fold(method: str, X: Floats, y: Ints, fold: Ints, settings: Settings) -> Curve:
    """The curve of every row, each scored by a model that was trained on the other folds."""

    def predict(_: int, training: Ints, test: Ints) -> Floats:
        return train(method, X[training], y[training], settings).log_odds(X[test])

    return curve(y, cross_val_predict(predict, Folds(fold))).corners()
