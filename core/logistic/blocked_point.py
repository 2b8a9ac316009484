"""The gradient on a long table, in one reading of its rows. `Objective` states it plainly."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..point import Point
from ..utils.arrays import Floats
from ..utils.caching import cached
from ..utils.parallel import parallel_batches
from ..utils.supervision import checkpoint
from .blocks import TALL_BLOCKS


class Block:
    """Some rows' share of the loss. `part` is their Objective, which has no penalty."""

    def __init__(self, part: Any) -> None:
        self.part = part

    def write_scores(self, theta: Floats, Z: Floats) -> None:
        Z[:] = self.part.scores(theta)

    def gradient(self, theta: Floats, Z: Floats) -> Floats:
        return np.asarray(self.part.gradient_from(theta, Z))


class SigmoidBlock(Block):
    """The same for two classes and an intercept, in half as many array operations.

    With t = ±1 for the label, a row's weighted residual s·(σ(z) − y) is −t·s / (1 + eᵗᶻ).
    """

    @cached
    def signed(self) -> tuple[Floats, Floats]:
        t = 2 * self.part.Y[0] - 1
        return t, -t * self.part.weights

    def write_scores(self, theta: Floats, Z: Floats) -> None:
        checkpoint()
        np.matmul(self.part.X, theta[:-1], out=Z[0])
        Z += theta[-1]

    @np.errstate(over="ignore")  # eᵗᶻ = ∞ gives the right answer, 0
    def gradient(self, theta: Floats, Z: Floats) -> Floats:
        t, numerators = self.signed
        r = t * Z[0]
        np.exp(r, out=r)
        r += 1
        np.divide(numerators, r, out=r)
        return np.append(r.dot(self.part.X), r.sum())


class BlockedPoint(Point):
    """A point whose gradient is the sum of its blocks' gradients.

    A block is still in the cache from its scores when its gradient is taken, so X is read once.
    """

    @cached
    def gradient(self) -> Floats:
        J, known = self.objective, "scores" in vars(self)
        if not known:
            J.count_pass()
        Z = self.scores if known else np.empty(J.Y.shape)
        gradients = np.empty((len(J.parts), J.size))  # summed in order, whichever core made each

        def fill(blocks: Iterable[int]) -> None:
            for k in blocks:
                scores = Z[:, J.design.blocks[k]]
                if not known:
                    J.parts[k].write_scores(self.theta, scores)
                gradients[k] = J.parts[k].gradient(self.theta, scores)

        if J.design.is_tall:
            parallel_batches(fill, range(len(J.parts)), TALL_BLOCKS // 2)
        else:
            fill(range(len(J.parts)))
        self.scores = Z
        return gradients.sum(axis=0) + J.ridge * self.theta
