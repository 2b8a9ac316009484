"""Seeded ways to set rows aside: by class, by group, or in order of time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..datasets.dependence import Dependence, periods
from ..errors import InputError
from ..limits import MAX_FOLDS
from ..utils.arrays import Bools, Floats, Ints
from ..utils.caching import cached

NEVER_HELD_OUT = -1
# A group with this many rows, and this share of a class, would tip a fold if it were dealt blind.
LARGE_GROUP_ROWS, LARGE_GROUP_SHARE = 5, 0.005


@dataclass(frozen=True, eq=False)
class Folds:
    """Each row's test fold (n,). Iterating gives the row numbers of each (train, test) pair.

    A fold trains on all other rows or, if the folds are `in_time`, on the earlier ones.
    """

    of_row: Ints
    in_time: bool = False
    notes: tuple[str, ...] = ()

    @cached
    def judged(self) -> Bools:
        """The rows that are held out: all but a class's only row, or the earliest period."""
        return self.of_row != NEVER_HELD_OUT

    def __len__(self) -> int:
        return int(self.of_row.max()) + 1

    def __iter__(self) -> Iterator[tuple[Ints, Ints]]:
        for fold in range(len(self)):
            train = self.of_row < fold if self.in_time else self.of_row != fold
            yield np.flatnonzero(train), np.flatnonzero(self.of_row == fold)


def make_folds(y: Ints, dependence: Dependence, folds: int, seed: int) -> Folds:
    """The folds that suit these rows. There are fewer if the rarer class cannot reach them all."""
    if not (isinstance(folds, int | np.integer) and 2 <= folds <= MAX_FOLDS):
        raise InputError(f"The number of folds must be a whole number from 2 to {MAX_FOLDS}.")
    if dependence.times is not None:
        return _forward_folds(y, dependence.times, folds)
    holding = dependence.class_counts(y) > 0
    reach, things = holding.sum(axis=0), "unit" if dependence.unit else "distinct row"
    rarer = int(reach.min())
    if reach.max() < 3 and rarer < 2:
        raise InputError(f"There are too few {things}s to hold any out. Add more of each class.")
    fold = stratified_group_folds(y, dependence, min(folds, max(2, rarer)), seed)
    notes = []
    if rarer == 1:
        fold[holding[dependence.groups, reach.argmin()]] = NEVER_HELD_OUT
        notes = [f"One class has a single {things}. It is never held out, so nothing can find it."]
    elif rarer < folds:
        notes = [f"Used {rarer} folds, not {folds}: the rarer class has only {rarer} {things}s."]
    return Folds(fold, notes=tuple(notes))


def stratified_folds(y: Ints, folds: int, seed: int) -> Ints:
    """A fold number for each row, (n,). Each class is shuffled and dealt round like cards."""
    if folds < 2:
        raise InputError("Cross-validation needs at least two folds.")
    fold = np.empty(len(y), dtype=np.intp)
    fold[_shuffled_by_class(y, seed)] = np.arange(len(y)) % folds
    return fold


def stratified_group_folds(y: Ints, dependence: Dependence, folds: int, seed: int) -> Ints:
    """A fold number for each row (n,), the same throughout a group.

    Groups are dealt as rows are. Then each large one, largest first, goes to the fold that has
    least of what it holds, as in scikit-learn's `StratifiedGroupKFold`.
    """
    if dependence.n_groups == len(y):
        return stratified_folds(y, folds, seed)
    fold, counts = stratified_folds(dependence.strata(y), folds, seed), dependence.class_counts(y)
    shares = counts / counts.sum(axis=0).clip(1)
    is_large = (counts.sum(axis=1) >= LARGE_GROUP_ROWS) & (shares.max(axis=1) > LARGE_GROUP_SHARE)
    filled = np.zeros((folds, 2))
    np.add.at(filled, fold[~is_large], shares[~is_large])
    large = np.random.default_rng(seed).permutation(np.flatnonzero(is_large))
    for group in large[np.argsort(-shares[large].max(axis=1), kind="stable")]:
        fold[group] = np.lexsort((filled.sum(axis=1), filled @ shares[group]))[0]
        filled[fold[group]] += shares[group]
    return fold[dependence.groups]


def _forward_folds(y: Ints, times: Floats, folds: int) -> Folds:
    """As scikit-learn's `TimeSeriesSplit`: the first of K + 1 periods is only trained on."""
    later = _after(y, times, 1 / (folds + 1))
    fold = np.full(len(y), NEVER_HELD_OUT)
    if later.any():
        fold[later] = periods(times[later], folds)
    if fold.max() < 1:
        raise InputError(
            "In order of time, too few rows come after both classes have been seen, so the past "
            "cannot predict the future. Add later rows, or hold out rows at random."
        )
    used = int(fold.max()) + 1
    fewer = f"Used {used} folds, not {folds}: rows of the same time stay together."
    return Folds(fold, in_time=True, notes=(fewer,) * (used < folds))


def _after(y: Ints, times: Floats, share: float) -> Bools:
    """The rows that come after the earliest `share`, and after two rows of each class."""
    learnable = max(np.sort(times[y == label])[:2][-1] for label in np.unique(y))
    return np.greater(times, max(learnable, np.quantile(times, share, method="lower")))


def held_out(y: Ints, fraction: float, seed: int, dependence: Dependence | None = None) -> Bools:
    """Which rows to hold out, (n,): about `fraction` of each class's groups, or the latest rows.

    Unless the fraction is 0, a class of two or more groups lands on both sides.
    """
    if not 0 <= fraction < 1:
        raise InputError("The held-out fraction must be at least 0 and less than 1.")
    if dependence and dependence.times is not None:
        return _after(y, dependence.times, 1 - fraction)
    if dependence:
        return held_out(dependence.strata(y), fraction, seed)[dependence.groups]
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
