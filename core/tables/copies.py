"""Find rows that are copies of each other, which a fair split must keep on one side.

Rows can also match by chance, when the features take few values. Those are separate cases, and
holding them all out together would hide from the model something that it has a right to learn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..folds import held_out
from .variables import Variable

FALSE_DISCOVERIES = 0.01
NEGLIGIBLE = 1e-15


@dataclass(frozen=True, eq=False)
class Copies:
    """`originals` (m,) are the rows that copy no earlier one. Row i is originals[source[i]]."""

    originals: Ints
    source: Ints

    @classmethod
    def of(cls, original: Ints) -> "Copies":
        """From the row (n,) that each row copies, which is itself if it copies none."""
        is_original = original == np.arange(len(original))
        return cls(np.flatnonzero(is_original), (np.cumsum(is_original) - 1)[original])

    @property
    def count(self) -> int:
        return len(self.source) - len(self.originals)

    def held_out(self, y: Ints, fraction: float, seed: int) -> Bools:
        """Which rows to hold out, (n,), with every copy on the same side as its original."""
        return held_out(y[self.originals], fraction, seed)[self.source]


def find_copies(variables: Sequence[Variable], y: Ints) -> Copies:
    """Rows with the same features and class, where chance is no likely cause of that."""
    original = np.arange(len(y))
    rows, pattern = _repeated(variables, len(y))
    if len(rows) and not _classes_share_rows(rows, pattern, y):
        _, first, group, sizes = np.unique(
            2 * pattern + y[rows], return_index=True, return_inverse=True, return_counts=True
        )
        # If λ rows like this one are expected, k − 1 more turn up with a chance under λᵏ⁻¹.
        chances = _expected(variables, rows[first], len(y)).clip(max=1) ** (sizes - 1.0)
        copied = _discoveries(chances, tests=len(y) - len(rows) + len(sizes))[group]
        original[rows[copied]] = rows[first][group[copied]]
    return Copies.of(original)


def _codes(values: Floats | Ints) -> Ints:
    """A number from 0 up for each distinct value, a missing one included."""
    return pd.factorize(values)[0] + 1


def _repeated(variables: Sequence[Variable], count: int) -> tuple[Ints, Ints]:
    """The rows whose features match another's, and a number for each such pattern.

    A row drops out as soon as it stands alone, so a measurement or two rule out nearly all.
    """
    rows, pattern = np.arange(count), np.zeros(count, dtype=np.intp)
    for variable in variables:
        if len(rows):
            codes = _codes(variable.values[rows])
            pattern = _codes(pattern * (count + 1) + codes) if pattern.any() else codes
            shared = np.bincount(pattern)[pattern] > 1
            rows, pattern = rows[shared], pattern[shared]
    return rows, pattern


def _classes_share_rows(rows: Ints, pattern: Ints, y: Ints) -> bool:
    """Whether half of a class's patterns are in the other too. A copy would keep its class."""
    patterns = [np.unique(pattern[y[rows] == label]) for label in (0, 1)]
    alone = np.bincount(y, minlength=2) - np.bincount(y[rows], minlength=2)
    fewest = min(len(repeated) + lone for repeated, lone in zip(patterns, alone, strict=True))
    return bool(2 * len(np.intersect1d(patterns[0], patterns[1])) >= fewest)


def _expected(variables: Sequence[Variable], rows: Ints, count: int) -> Floats:
    """λ = n·Πⱼ (share of the other rows with this value in column j), as if independent."""
    expected = np.full(len(rows), float(count))
    for variable in variables:
        if expected.max() > NEGLIGIBLE:
            codes = _codes(variable.values)
            expected *= (np.bincount(codes)[codes[rows]] - 1) / (count - 1)
    return expected


def _discoveries(chances: Floats, tests: int) -> Bools:
    """Which chances are too small for luck among so many tests (Benjamini and Hochberg's rule)."""
    ordered = np.sort(chances)
    passing = ordered <= FALSE_DISCOVERIES * np.arange(1, len(ordered) + 1) / tests
    return np.less_equal(chances, ordered[passing].max(initial=-1))
