"""The matrix products of a fit, in blocks of rows short enough to stay in the processor's cache."""

from functools import reduce
from operator import iadd

import numpy as np

from ..utils.arrays import Floats
from ..utils.sparse import Matrix, as_dense, is_sparse
from ..utils.supervision import FLOAT_BYTES, checkpoint, reserve

CACHED_CELLS = 400_000
MIN_BLOCK_ROWS = 1024  # fewer would leave a wide table's products short of full speed
MAX_BLOCK_ROWS = 2560  # for the widest tables, whose work can be stopped only between blocks
TALL_BLOCKS = 4  # fewer would not repay a second thread
WIDE = 100  # columns; with more, the time goes on Hessians, which BLAS's own threads speed up
FEW_CELLS = 50_000  # a wide table is read so few times that no larger copy would be repaid
ARRAY_COPIES = 4  # at once, while a fit centres, squares or rotates the rows
HESSIAN_COPIES = 8  # at once, while one is summed, scaled and factorised


def hessian_bytes(columns: int) -> int:
    """The memory that Newton's method needs, beyond the rows'."""
    return HESSIAN_COPIES * FLOAT_BYTES * columns**2


def written_out(X: Matrix) -> Floats:
    """X as an array, for a fit that cannot keep it sparse."""
    if is_sparse(X):
        reserve(ARRAY_COPIES * FLOAT_BYTES * X.shape[0] * X.shape[1] + hessian_bytes(min(X.shape)))
    return as_dense(X)


class DesignMatrix:
    """The rows X (n, d), which every product takes to end in the intercept's column of ones.

    A small X is copied with its ones, to save calls in each step. In any other they are implied.
    """

    def __init__(self, X: Floats, intercept: bool, may_copy: bool = True) -> None:
        n, d = X.shape
        step = max(CACHED_CELLS // (d + 4), MIN_BLOCK_ROWS, min(2 * d, MAX_BLOCK_ROWS))
        self.blocks = [slice(i, i + step) for i in range(0, n, step)] if n > step else []
        self.X, self.implied_ones = X, intercept
        if may_copy and n <= step and X.size <= (CACHED_CELLS if d <= n else FEW_CELLS):
            self.X, self.implied_ones = np.empty((n, d + intercept), order="F"), False
            self.X[:, :d], self.X[:, d:] = X, 1.0

    @property
    def is_tall(self) -> bool:
        """Whether a fit is quickest with its blocks shared among the cores."""
        return len(self.blocks) >= TALL_BLOCKS and self.X.shape[1] <= WIDE

    def dot(self, runs: Floats) -> Floats:
        """Xw + b for each run (w, b) of parameters. (K, d + 1) -> (K, n)."""
        checkpoint()
        if not self.implied_ones:
            return self._times(runs)
        Z = self._times(runs[:, :-1])
        return np.add(Z, runs[:, -1:], out=Z)

    def transposed_dot(self, R: Floats) -> Floats:
        """Xᵀr for each row r of R. (..., n) -> (..., d + 1)."""
        sums = self._transposed_times(R)
        return np.concatenate([sums, R.sum(-1, keepdims=True)], -1) if self.implied_ones else sums

    def gram(self, c: Floats) -> Floats:
        """Xᵀ·diag(c)·X for c ≥ 0. (n,) -> (d + 1, d + 1)."""
        reserve(3 * self.X.nbytes + hessian_bytes(self.X.shape[1]))
        if self.blocks:
            gram = reduce(iadd, (self._gram(self.X[rows], c[rows]) for rows in self.blocks))
        else:
            gram = self._gram(self.X, c)
        if not self.implied_ones:
            return gram
        edge = self.transposed_dot(c)
        return np.vstack([np.column_stack([gram, edge[:-1]]), edge])

    def _times(self, weights: Floats) -> Floats:
        return weights.dot(self.X.T)

    def _transposed_times(self, R: Floats) -> Floats:
        return R.dot(self.X)

    def _gram(self, X: Floats, c: Floats) -> Floats:
        checkpoint()
        B = X * np.sqrt(c)[:, None]
        return B.T.dot(B)  # half the work of a general product


class SparseDesignMatrix(DesignMatrix):
    """The same products for a sparse X, which is small enough to need no blocks."""

    def __init__(self, X: Matrix, intercept: bool) -> None:
        self.X, self.transposed, self.implied_ones, self.blocks = X, X.T, intercept, []

    def _times(self, weights: Floats) -> Floats:
        return np.asarray(self.X @ weights.T).T

    def _transposed_times(self, R: Floats) -> Floats:
        return np.asarray(self.transposed @ R.T).T

    def gram(self, c: Floats) -> Floats:
        return DesignMatrix(written_out(self.X), self.implied_ones).gram(c)
