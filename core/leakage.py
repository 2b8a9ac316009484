"""The leakage lesson: SMOTE before the split finds a signal in pure noise."""

from dataclasses import dataclass

import numpy as np

from .arrays import Ints
from .cross_validation import compare_arrays
from .curves import Curve
from .errors import InputError
from .imbalance import Settings, Task
from .imbalance.synthetic import Synthetic, synthesise


@dataclass(frozen=True)
class Leakage:
    """Cross-validated curves on the same noise, with SMOTE before the split and inside it.

    `resampled` is the table that SMOTE made before the split, and `fold` has each row's fold.
    """

    before_split: Curve
    inside_split: Curve
    resampled: Synthetic
    fold: Ints


def leakage(
    rows: int = 200, features: int = 30, positives: int = 10, k: int = 5, seed: int = 0
) -> Leakage:
    """Labels have nothing to do with the features, so an honest AUC is 0.5, give or take luck.

    Oversample first, and each held-out synthetic row has its parents among the training rows.
    """
    X = np.random.default_rng(seed).standard_normal((rows, features))
    y = (np.arange(rows) < positives).astype(np.intp)
    task = Task(X, y, Settings(k=k, seed=seed))
    inside = compare_arrays(X, y, ["smote"], seed=seed, settings=task.settings)
    if "smote" in inside.skipped or not task.shortfall:
        raise InputError("The lesson needs at least three positives, and more negatives than that.")
    synthetic = synthesise(task, np.ones(len(task.minority)))
    before = compare_arrays(synthetic.table, synthetic.labels, [], seed=seed)
    return Leakage(before.curve("none"), inside.curve("smote"), synthetic, before.fold)
