"""The rows of a fit, in runs short enough that the work on each stays in the processor's cache."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats

CACHED_CELLS = 200_000
FEW_CELLS = 50_000


@dataclass(slots=True)
class Block:
    """Some `rows`, with their features X (n, d), targets Y (K, n) and shares s/Σs (1, n).

    With `implied_ones`, each product is as if X ended in the intercept's column of ones.
    """

    rows: slice
    X: Floats
    Y: Floats
    shares: Floats
    implied_ones: bool

    def scores(self, runs: Floats) -> Floats:
        """z = Xw + b for each run (w, b) of parameters. (K, d + 1) -> (K, n)."""
        if self.implied_ones:
            return runs[:, :-1].dot(self.X.T) + runs[:, -1:]
        return runs.dot(self.X.T)

    def weighted_sums(self, R: Floats) -> Floats:
        """Xᵀr for each row r of R. (..., n) -> (..., d + 1)."""
        sums = R.dot(self.X)
        return np.concatenate([sums, R.sum(-1, keepdims=True)], -1) if self.implied_ones else sums

    def gram(self, c: Floats) -> Floats:
        """Xᵀ·diag(c)·X for c ≥ 0. (n,) -> (d + 1, d + 1)."""
        root = np.sqrt(c)
        B = self.X * root[:, None]
        gram = B.T.dot(B)  # half the work of a general product
        if not self.implied_ones:
            return gram
        edge = self.weighted_sums(c)
        return np.vstack([np.column_stack([gram, edge[:-1]]), edge])


def cut_into_blocks(X: Floats, Y: Floats, shares: Floats, intercept: bool) -> list[Block]:
    """A long or wide X is not copied. A small one is, with its ones, to save calls in each step."""
    (n, d), shares = X.shape, shares[None]  # shaped like Y, as broadcasting is slow on few rows
    step = max(1024, CACHED_CELLS // (d + 4))
    if n > step or (d > n and X.size > FEW_CELLS):
        runs = (slice(first, first + step) for first in range(0, n, step))
        return [Block(rows, X[rows], Y[:, rows], shares[:, rows], intercept) for rows in runs]
    design = np.empty((n, d + intercept), order="F")
    design[:, :d], design[:, d:] = X, 1.0
    return [Block(slice(None), design, Y, shares, implied_ones=False)]
