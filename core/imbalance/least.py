"""Where the few least values of each long row are."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints

Singles = NDArray[np.float32]


def least_columns(values: Singles, groups: int, k: int, hasty: bool) -> tuple[Ints, int]:
    """The columns (q, k) of each row's k least values, in no order, and how many rows had ties.

    The columns are dealt into groups, and the k least values must lie in the k groups with the
    least minima. Taking minima is far quicker than partitioning everything.

    A `hasty` search first picks values one by one, which is quicker still. It would break ties
    differently, and a seed's synthetic rows rest on those, so rows with a tie are done again.
    """
    rows, depth = np.arange(len(values)), values.shape[1] // groups
    minima = values.reshape(-1, depth, groups).min(axis=1)

    def search(rows: Ints, count: int, select: Callable[[Singles, int], Ints]) -> Ints:
        members = select(minima[rows], count)[:, :, None] + groups * np.arange(depth)
        candidates = members.reshape(len(rows), count * depth)
        chosen = select(values.take(candidates + values.shape[1] * rows[:, None]), count)
        return np.take_along_axis(candidates, chosen, axis=1)

    if not hasty:
        return search(rows, k, _by_partition), 0
    found = search(rows, k + 1, _one_by_one)
    (tied,) = (np.diff(values[rows[:, None], found]) == 0).any(axis=1).nonzero()
    if len(tied):
        found[tied, :k] = search(tied, k, _by_partition)
    return found[:, :k], len(tied)


def _one_by_one(values: Singles, count: int) -> Ints:
    """Least first, crossing each out in `values`."""
    rows, found = np.arange(len(values)), np.empty((len(values), count), dtype=np.intp)
    for columns in found.T:
        columns[:] = values.argmin(axis=1)
        values[rows, columns] = np.inf
    return found


def _by_partition(values: Singles, count: int) -> Ints:
    return values.argpartition(count - 1)[:, :count]
