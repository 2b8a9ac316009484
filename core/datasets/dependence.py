"""How a table's rows depend on each other, which decides what counts as a new row."""

from dataclasses import dataclass, replace

import numpy as np

from ..utils.arrays import Floats, Ints
from ..utils.caching import cached

TIME_BLOCKS = 12
MIXED = 2  # the stratum of a group that holds both classes


@dataclass(frozen=True, eq=False)
class Dependence:
    """Rows with the same number in `groups` (n,) stay on one side of every split.

    The groups are the units that the column `unit` names or, with no such column, sets of
    duplicate rows. Given `times` (n,) from the column `time`, a model sees only earlier rows.
    """

    groups: Ints  # counted from 0, with no number unused
    unit: str | None = None
    times: Floats | None = None
    time: str | None = None

    @cached
    def n_groups(self) -> int:
        return int(self.groups.max()) + 1

    @property
    def duplicates(self) -> int:
        return 0 if self.unit else len(self.groups) - self.n_groups

    def take(self, rows: Ints) -> "Dependence":
        groups = self.groups[rows]
        renumbered = np.cumsum(np.bincount(groups) > 0) - 1
        times = None if self.times is None else self.times[rows]
        return replace(self, groups=renumbered[groups], times=times)

    def class_counts(self, y: Ints) -> Ints:
        """Each group's negative and positive rows, (G, 2)."""
        return np.bincount(2 * self.groups + y, minlength=2 * self.n_groups).reshape(-1, 2)

    def strata(self, y: Ints) -> Ints:
        """Each group's class (G,), or one above every class if its rows differ."""
        strata = np.empty(self.n_groups, dtype=np.intp)
        strata[self.groups] = y
        strata[self.groups[strata[self.groups] != y]] = max(MIXED, y.max() + 1)
        return strata

    def cases(self, y: Ints) -> Ints:
        """How many negatives and positives are evidence. A group of one class counts once."""
        strata = self.strata(y)
        in_mixed = np.bincount(y[strata[self.groups] == MIXED], minlength=2)
        return np.bincount(strata, minlength=2)[:2] + in_mixed

    def clusters(self) -> Ints | None:
        """For each row, the unit or else the period whose rows may err together."""
        if self.unit:
            return self.groups
        return None if self.times is None else periods(self.times, TIME_BLOCKS)


def periods(times: Floats, count: int) -> Ints:
    """Each row's period (n,), of up to `count` with about as many rows each. Ties stay together."""
    _, moment, sizes = np.unique(times, return_inverse=True, return_counts=True)
    earlier = np.cumsum(sizes) - sizes
    return np.unique(earlier * count // len(times), return_inverse=True)[1][moment]
