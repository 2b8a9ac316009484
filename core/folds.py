"""Seeded ways to set rows aside that keep every class at its share."""

import numpy as np

from .arrays import Bools, Ints
from .errors import InputError


def stratified_folds(y: Ints, folds: int, seed: int) -> Ints:
    """A fold number for each row, (n,). Each class is shuffled and dealt round like cards."""
    if folds < 2:
        raise InputError("Cross-validation needs at least two folds.")
    fold = np.empty(len(y), dtype=np.intp)
    fold[_shuffled_by_class(y, seed)] = np.arange(len(y)) % folds
    return fold


def held_out(y: Ints, fraction: float, seed: int) -> Bools:
    """Which rows to hold out, (n,): about `fraction` of each class.

    Unless the fraction is 0, a class of two or more rows lands on both sides.
    """
    if not 0 <= fraction < 1:
        raise InputError("The held-out fraction must be at least 0 and less than 1.")
    order = _shuffled_by_class(y, seed)
    _, starts, sizes = np.unique(np.asarray(y)[order], return_index=True, return_counts=True)
    chosen = np.zeros(len(y), dtype=bool)
    for start, size in zip(starts, sizes, strict=True):
        count = min(max(round(fraction * size), int(fraction > 0)), size - 1)
        chosen[order[start : start + count]] = True
    return chosen


def _shuffled_by_class(y: Ints, seed: int) -> Ints:
    order = np.random.default_rng(seed).permutation(len(y))
    return order[np.argsort(np.asarray(y)[order], kind="stable")]
