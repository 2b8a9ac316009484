"""The function that every solver minimises, with its gradient and Hessian.

    J(w, b) = Σ sᵢ·lossᵢ / Σ sᵢ + l1·‖w‖₁ + (l2/2)·‖w‖²

Parameters travel as one flat vector θ: the d weights, then the intercept. Softmax has one such
run for each class.
"""

from copy import copy
from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .blocks import CACHED_CELLS, cut_into_blocks
from .errors import InputError
from .inputs import checked_rows
from .links import Sigmoid, Softmax
from .penalty import Penalty, soft_threshold
from .point import Point


@dataclass
class Meter:
    """A count of the rows read so far: the cost of a run, on any machine."""

    rows: int = 0


class Objective:
    """J for the rows X (n, d) and labels y (n,). Rows of zero weight are left out."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        l1: float = 0.0,
        l2: float = 0.0,
        sample_weight: ArrayLike | None = None,
        intercept: bool = True,
        softmax: bool = False,
    ) -> None:
        self.X, self.classes, codes, self.shares = checked_rows(X, y, sample_weight)
        self.link = Softmax() if softmax or len(self.classes) > 2 else Sigmoid()
        self.Y = self.link.targets(codes, len(self.classes))
        self.intercept = intercept
        self.penalty = Penalty(l1, l2)
        self.meter = Meter()
        self._lay_out()
        if not self.size:
            raise InputError("With no columns and no intercept there is nothing to fit.")

    def _lay_out(self) -> None:
        self.columns: int = self.X.shape[1]
        self.shape = (len(self.Y), self.columns + self.intercept)
        self.size = self.shape[0] * self.shape[1]
        penalised = np.zeros(self.shape)
        penalised[:, : self.columns] = 1.0
        self.penalised: Floats = penalised.ravel()
        self.ridge = self.penalty.l2 * self.penalised
        self.blocks = cut_into_blocks(self.X, self.Y, self.shares, self.intercept)

    def at(self, theta: ArrayLike) -> Point:
        return Point(self, np.asarray(theta, dtype=float))

    def value(self, theta: ArrayLike) -> float:
        return self.at(theta).value

    def gradient(self, theta: ArrayLike) -> Floats:
        return self.at(theta).gradient

    def hessian(self, theta: ArrayLike) -> Floats:
        return self.at(theta).hessian

    def values(self, thetas: Floats) -> Floats:
        """J for a whole grid of parameter vectors. (..., size) -> (...)."""
        flat = thetas.reshape(-1, self.size)
        pieces = np.array_split(flat, 1 + 16 * len(flat) * self.Y.size // CACHED_CELLS)
        values = [self.total(piece, self.scores(piece)) for piece in pieces if len(piece)]
        return np.concatenate(values).reshape(thetas.shape[:-1])

    def split(self, theta: Floats) -> tuple[Floats, Floats]:
        """θ as w and b, shaped as a Model holds them."""
        runs = theta.reshape(self.shape)
        w, b = runs[:, : self.columns], runs[:, -1] if self.intercept else np.zeros(len(runs))
        return (w[0], b[0]) if len(runs) == 1 else (w, b)

    def join(self, w: Floats, b: ArrayLike) -> Floats:
        """w and b as θ."""
        return np.column_stack([np.atleast_2d(w), np.atleast_1d(b)])[:, : self.shape[1]].ravel()

    def scores(self, theta: Floats) -> Floats:
        """z = Xw + b. (..., size) -> (..., K, n), where K is 1 for two classes."""
        runs = theta.reshape(-1, self.shape[1])
        if len(self.blocks) == 1:
            Z = self.blocks[0].scores(runs)
        else:
            Z = np.concatenate([block.scores(runs) for block in self.blocks], axis=1)
        return Z if theta.ndim == 1 else Z.reshape(theta.shape[:-1] + self.Y.shape)

    def total(self, theta: Floats, Z: Floats) -> Floats:
        """J, given θ and its scores."""
        loss = self.link.loss(Z, self.Y).dot(self.shares)
        return loss + self.penalty.value(theta * self.penalised)

    def weighted_sums(self, r: Floats) -> Floats:
        """Xᵀr, as if X had the intercept's column of ones. (n,) -> (d + 1,)."""
        return reduce(np.add, [block.weighted_sums(r[block.rows]) for block in self.blocks])

    def gram(self, c: Floats) -> Floats:
        """Xᵀ·diag(c)·X for c ≥ 0, as if X had the intercept's column of ones."""
        return reduce(iadd, (block.gram(c[block.rows]) for block in self.blocks))

    def with_ridge(self, curvature: Floats) -> Floats:
        """Add L2's curvature to the diagonal of the loss's, in place. (size, size)."""
        curvature.ravel(order="K")[:: self.size + 1] += self.ridge
        return curvature

    def shrink(self, theta: Floats, rate: float) -> Floats:
        """The proximal step for L1: move each weight rate·l1 towards zero, and stop there."""
        l1 = self.penalty.l1
        return soft_threshold(theta, rate * l1 * self.penalised) if l1 else theta

    def on_rows(self, rows: Ints, chance: Floats | float) -> "Objective":
        """An unbiased estimate of J from some rows, each of which was drawn with this chance."""
        part = copy(self)
        part.X, part.Y = self.X.take(rows, axis=0), self.Y.take(rows, axis=1)
        part.shares = self.shares[rows] / chance
        part._lay_out()
        return part

    def on_columns(self, X: Floats) -> "Objective":
        """The same labels, weights and penalty, with other features."""
        other = copy(self)
        other.X = X
        other._lay_out()
        return other

    def with_penalty(self, penalty: Penalty) -> "Objective":
        other = copy(self)
        other.penalty, other.ridge = penalty, penalty.l2 * self.penalised
        return other

    def safe_rate(self) -> float:
        """1/L, where L bounds J's curvature everywhere. A gradient step this long never climbs."""
        largest = np.linalg.eigvalsh(self.gram(self.shares))[-1]
        return 1 / (float(self.link.greatest_curvature * largest + self.penalty.l2) or 1)

    def class_rates(self) -> Floats:
        """The share of the weight in each row of Y, kept off 0 and 1. (K,)."""
        return np.minimum(np.maximum(self.Y.dot(self.shares), 1e-15), 1 - 1e-15)

    def units(self) -> Floats:
        """The root mean square of the column that each parameter multiplies. (size,)."""
        squares = np.append(np.einsum("i,ij,ij->j", self.shares, self.X, self.X), 1)
        return np.tile(np.sqrt(np.where(squares, squares, 1))[: self.shape[1]], self.shape[0])
