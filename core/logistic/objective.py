"""The function that every solver minimises, with its gradient and Hessian.

    J(w, b) = Σ sᵢ·lossᵢ / Σ sᵢ + l1·‖w‖₁ + (l2/2)·‖w‖²

Parameters travel as one flat vector θ: the d weights, then the intercept. Softmax has one such
run for each class.
"""

from copy import copy
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..limits import MAX_HESSIAN_SIZE
from ..point import Point
from ..utils.arrays import Floats, Ints
from ..utils.sparse import is_sparse, take_rows
from ..utils.validation import checked_rows
from .blocked_point import Block, BlockedPoint, SigmoidBlock
from .blocks import CACHED_CELLS, DesignMatrix, SparseDesignMatrix, written_out
from .links import Sigmoid, Softmax
from .penalty import Penalty, soft_threshold


@dataclass
class Meter:
    """A count of the rows read so far: the cost of a run, on any machine."""

    rows: int = 0


class Objective:
    """J for the rows X (n, d) and labels y (n,). Row weights are scaled to sum to 1."""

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
        self.X, self.classes, codes, self.weights = checked_rows(X, y, sample_weight)
        self.link = Softmax() if softmax or len(self.classes) > 2 else Sigmoid()
        self.Y = self.link.targets(codes, len(self.classes))
        self.intercept = intercept
        self.penalty = Penalty(l1, l2)
        self.meter = Meter()
        if l1 or not (l2 and intercept):  # only conjugate gradients can keep X sparse
            self.X = written_out(self.X)
        self._lay_out()
        if not self.size:
            raise InputError("With no columns and no intercept there is nothing to fit.")

    def scores(self, theta: Floats) -> Floats:
        """Z = Xw + b. (..., size) -> (..., K, n), where K is 1 for two classes."""
        Z = self.design.dot(theta.reshape(-1, self.shape[1]))
        return Z if theta.ndim == 1 else Z.reshape(theta.shape[:-1] + self.Y.shape)

    def value_from(self, theta: Floats, Z: Floats) -> Floats:
        """J = Σ sᵢ·lossᵢ + penalty, from θ and its scores. Each row's weight sᵢ is usually 1/n."""
        loss = self.link.loss(Z, self.Y).dot(self.weights)
        return loss + self.penalty.value(theta * self.penalised)

    def gradient_from(self, theta: Floats, Z: Floats) -> Floats:
        """∇J = Xᵀ(μ − y)/n + l2·w. The L1 term has no gradient at zero, and is left out."""
        residuals = self.link.residuals(Z, self.Y) * self.weights
        gradient = self.design.transposed_dot(residuals)
        return gradient.ravel() + self.ridge * theta

    def hessian_from(self, Z: Floats) -> Floats:
        """∇²J = XᵀSX/n + l2·I, where S = diag(μ(1 − μ)). (size, size)."""
        self._check_hessian_size()
        grams = (self.design.gram(S * self.weights) for S in self.link.curvatures(Z))
        return self.with_ridge(self.link.hessian(grams, self.shape))

    def subgradient_from(self, theta: Floats, gradient: Floats) -> Floats:
        """∇J + l1·sign(w), where at w = 0 L1 cancels up to l1 of ∇J. It is 0 at the optimum."""
        if not self.penalty.l1:
            return gradient
        l1 = self.penalty.l1 * self.penalised
        return np.where(theta, gradient + l1 * np.sign(theta), soft_threshold(gradient, l1))

    def at(self, theta: ArrayLike) -> Point:
        return (BlockedPoint if self.parts else Point)(self, np.asarray(theta, dtype=float))

    def value(self, theta: ArrayLike) -> float:
        return self.at(theta).value

    def gradient(self, theta: ArrayLike) -> Floats:
        return self.at(theta).gradient

    def hessian(self, theta: ArrayLike) -> Floats:
        return self.at(theta).hessian

    def values(self, thetas: Floats) -> Floats:
        """J for a whole grid of parameter vectors. (..., size) -> (...)."""
        flat = thetas.reshape(-1, self.size)
        pieces = np.array_split(flat, 1 + 32 * len(flat) * self.Y.size // CACHED_CELLS)
        values = [self.value_from(piece, self.scores(piece)) for piece in pieces if len(piece)]
        return np.concatenate(values).reshape(thetas.shape[:-1])

    def split(self, theta: Floats) -> tuple[Floats, Floats]:
        """θ as w and b, shaped as a Model holds them."""
        runs = theta.reshape(self.shape)
        w, b = runs[:, : self.columns], runs[:, -1] if self.intercept else np.zeros(len(runs))
        return (w[0], b[0]) if len(runs) == 1 else (w, b)

    def join(self, w: Floats, b: ArrayLike) -> Floats:
        """w and b as θ."""
        return np.column_stack([np.atleast_2d(w), np.atleast_1d(b)])[:, : self.shape[1]].ravel()

    def with_ridge(self, curvature: Floats) -> Floats:
        """Add L2's curvature to the diagonal of the loss's, in place. (size, size)."""
        curvature.ravel(order="K")[:: self.size + 1] += self.ridge
        return curvature

    def prox(self, theta: Floats, rate: float) -> Floats:
        """The proximal step for L1: move each weight rate·l1 towards zero, and stop there."""
        l1 = self.penalty.l1
        return soft_threshold(theta, rate * l1 * self.penalised) if l1 else theta

    def on_rows(self, rows: Ints, chance: Floats | float) -> "Objective":
        """An unbiased estimate of J from some rows, each of which was drawn with this chance."""
        part = copy(self)
        part.X, part.Y = take_rows(self.X, rows), self.Y.take(rows, axis=1)
        part.weights = self.weights[rows] / chance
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
        largest = np.linalg.eigvalsh(self.design.gram(self.weights))[-1]
        return 1 / (float(self.link.max_curvature * largest + self.penalty.l2) or 1)

    def class_rates(self) -> Floats:
        """The share of the weight in each row of Y, kept off 0 and 1. (K,)."""
        rates = np.einsum("kn,n->k", self.Y, self.weights)  # BLAS would wake its threads for this
        return np.minimum(np.maximum(rates, 1e-15), 1 - 1e-15)

    def units(self) -> Floats:
        """The root mean square of the column that each parameter multiplies. (size,)."""
        squares = np.append(np.einsum("i,ij,ij->j", self.weights, self.X, self.X), 1)
        return np.tile(np.sqrt(np.where(squares, squares, 1))[: self.shape[1]], self.shape[0])

    def count_pass(self) -> None:
        self.meter.rows += len(self.weights)

    def _lay_out(self) -> None:
        self.columns: int = self.X.shape[1]
        self.shape = (len(self.Y), self.columns + self.intercept)
        self.size = self.shape[0] * self.shape[1]
        penalised = np.zeros(self.shape)
        penalised[:, : self.columns] = 1.0
        self.penalised: Floats = penalised.ravel()
        self.ridge = self.penalty.l2 * self.penalised
        kind = SparseDesignMatrix if is_sparse(self.X) else DesignMatrix
        self.design: DesignMatrix = kind(self.X, self.intercept)
        self.parts: list[Block] = []  # so that no part holds on to those of another table
        self.parts = [self._part(rows) for rows in self.design.blocks]

    def _part(self, rows: slice) -> Block:
        part = self.with_penalty(Penalty())
        part.X, part.Y, part.weights = self.X[rows], self.Y[:, rows], self.weights[rows]
        part.design = DesignMatrix(part.X, self.intercept, may_copy=False)
        return (SigmoidBlock if len(self.Y) == 1 and self.intercept else Block)(part)

    def _check_hessian_size(self) -> None:
        if self.size > MAX_HESSIAN_SIZE:
            raise InputError(
                f"The model has {self.size:,} parameters, and the limit is {MAX_HESSIAN_SIZE:,}. "
                "Use fewer columns or classes."
            )
