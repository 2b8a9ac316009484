"""Coordinates for conjugate gradients, which leave L2 as it is and bring H nearer to a diagonal."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from ...logistic.blocks import SparseDesignMatrix
from ...logistic.objective import Objective
from ...utils.arrays import Floats

CACHED_CELLS = 131_072  # in single precision, these fit the cache of one core
MIN_BLOCKS = 8  # a smaller U stays in the shared cache

RowMap = Callable[[slice, Floats], Floats]  # from some rows and their values (K, rows), to others


class Basis(ABC):
    """Each column is measured from its mean, and the columns may then be rotated.

    U (n, d + 1) stands for the rows along these axes, with a column of ones.
    """

    precision: type[np.floating]
    products_per_parameter: float  # that cost about as much as making a Hessian

    def __init__(self, J: Objective) -> None:
        self.means: Floats = J.weights @ J.X
        self.rotation: Floats | None = None

    def gradient(self, gradient: Floats) -> Floats:
        """J's gradient along these axes. (K, d + 1) -> (K, d + 1)."""
        w, b = gradient[:, :-1] - gradient[:, -1:] * self.means, gradient[:, -1:]
        return np.hstack([w if self.rotation is None else w.dot(self.rotation), b])

    def as_theta(self, step: Floats) -> Floats:
        """A step along these axes, as a change of θ. (K, d + 1) -> (size,)."""
        w = step[:, :-1] if self.rotation is None else step[:, :-1].dot(self.rotation.T)
        return np.column_stack([w, step[:, -1] - w.dot(self.means)]).ravel()

    @abstractmethod
    def there_and_back(self, v: Floats, f: RowMap) -> Floats:
        """Uᵀ·f(Uv) for each class. (K, d + 1) -> (K, d + 1)."""

    @abstractmethod
    def squares_dot(self, R: Floats) -> Floats:
        """Σᵢ rᵢ·uᵢⱼ² for each class and column. (K, n) -> (K, d + 1)."""


class DenseBasis(Basis):
    """U is kept. Where several classes share the cost, it is rotated to its principal axes."""

    precision, products_per_parameter = np.float32, 0.25

    def __init__(self, J: Objective) -> None:
        super().__init__(J)
        self.U = np.empty((len(J.X), J.columns + 1), np.float32)
        self.U[:, -1] = 1
        centred = np.subtract(J.X, self.means, out=self.U[:, :-1])
        if len(J.Y) > 1 and len(J.X) >= 2 * J.columns:
            self.rotation = np.linalg.eigh(np.nan_to_num(centred.T @ centred).astype(float))[1]
            centred[:] = centred @ self.rotation.astype(np.float32)
        self.squares, self.blocks = np.square(self.U), [slice(None)]
        if len(J.Y) == 1 and self.U.size > MIN_BLOCKS * CACHED_CELLS:
            step = 1 + CACHED_CELLS // self.U.shape[1]
            self.blocks = [slice(i, i + step) for i in range(0, len(self.U), step)]

    def there_and_back(self, v: Floats, f: RowMap) -> Floats:
        """A block is still in the cache on the way back, so U is read once."""
        single, total = v.astype(np.float32), np.zeros(v.shape)
        for rows in self.blocks:
            U = self.U[rows]
            total += f(rows, single.dot(U.T)).dot(U)
        return total

    def squares_dot(self, R: Floats) -> Floats:
        return R.dot(self.squares)


class SparseBasis(Basis):
    """Taking away the means would fill in the zeros, so that is done to each product instead."""

    precision, products_per_parameter = np.float64, 5.0

    def __init__(self, J: Objective) -> None:
        super().__init__(J)
        self.design, self.squares = J.design, SparseDesignMatrix(J.X.power(2), intercept=True)

    def there_and_back(self, v: Floats, f: RowMap) -> Floats:
        there = self.design.dot(self.as_theta(v).reshape(v.shape))
        return self.gradient(self.design.transposed_dot(f(slice(None), there)))

    def squares_dot(self, R: Floats) -> Floats:
        """Σr·(x − m)² = Σr·x² − m·(2Σr·x − m·Σr)."""
        sums, squares = self.design.transposed_dot(R), self.squares.transposed_dot(R)
        squares[:, :-1] -= self.means * (2 * sums[:, :-1] - self.means * sums[:, -1:])
        return np.maximum(squares, 0)
