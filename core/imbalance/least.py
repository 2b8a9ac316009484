"""Where the few least values of each long row are."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints

Singles = NDArray[np.float32]
SHORT_ROW = 3500


def least_columns(values: Singles, groups: int, k: int, hasty: bool) -> tuple[Ints, int]:
    """The columns (q, k) of each row's k least values, in no order, and how many rows had ties.

    A `hasty` search picks values one by one, which is quicker than partitioning. It would break
    ties differently, and a seed's synthetic rows rest on those, so rows with a tie are done again.
    """
    if not hasty:
        return _by_groups(values, groups, k, _by_partition), 0
    if values.shape[1] <= SHORT_ROW:
        found = _one_by_one(values, k + 1)
    else:
        found = _by_groups(values, groups, k + 1, _one_by_one)
    (tied,) = (np.diff(np.take_along_axis(values, found, axis=1)) == 0).any(axis=1).nonzero()
    if len(tied):
        found[tied, :k] = _by_groups(values[tied], groups, k, _by_partition)
    return found[:, :k], len(tied)


def _by_groups(
    values: Singles, groups: int, k: int, select: Callable[[Singles, int], Ints]
) -> Ints:
    """Deal the columns into groups: the k least values lie in the k with the least minima."""
    rows, depth = np.arange(len(values)), values.shape[1] // groups
    minima = values.reshape(-1, depth, groups).min(axis=1)
    members = select(minima, k)[:, :, None] + groups * np.arange(depth)
    candidates = members.reshape(len(rows), k * depth)
    chosen = select(values.take(candidates + values.shape[1] * rows[:, None]), k)
    return np.take_along_axis(candidates, chosen, axis=1)


def _one_by_one(values: Singles, count: int) -> Ints:
    """Least first. Each is crossed out and later put back, which is quicker than a copy."""
    rows, picks = np.arange(len(values)), []
    for _ in range(count):
        columns = values.argmin(axis=1)
        picks.append((columns, values[rows, columns]))
        values[rows, columns] = np.inf
    for columns, least in reversed(picks):
        values[rows, columns] = least
    return np.column_stack([columns for columns, _ in picks])


def _by_partition(values: Singles, count: int) -> Ints:
    return values.argpartition(count - 1)[:, :count]
