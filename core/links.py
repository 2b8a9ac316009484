"""From scores to probabilities and losses: the sigmoid for two classes, softmax for more."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


@np.errstate(over="ignore")  # e⁻ᶻ = ∞ gives the right answer, 0
def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), element by element."""
    return np.reciprocal(1.0 + np.exp(np.negative(z)))


def sigmoid_slope(z: ArrayLike) -> Floats:
    """σ′(z) = σ(z)·(1 − σ(z)), element by element."""
    odds = np.exp(-np.abs(z))  # σ′ is even, and this side keeps its digits
    return odds / np.square(1.0 + odds)


def logit(p: ArrayLike) -> Floats:
    """The log-odds ln(p / (1 − p)), which undoes σ. It is −∞ at 0 and +∞ at 1."""
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(np.negative(p))


def cross_entropy(z: ArrayLike, y: ArrayLike) -> Floats:
    """−y·ln σ(z) − (1 − y)·ln(1 − σ(z)) for each row, from log-odds z and labels y of 0 or 1."""
    z = np.asarray(z, dtype=float)
    # The same as ln(1 + eᶻ) − y·z, arranged so that nothing overflows or cancels.
    return (np.maximum(z, 0.0) - np.multiply(y, z)) + np.log1p(np.exp(-np.abs(z)))


def softmax(Z: ArrayLike, axis: int = -1) -> Floats:
    """pₖ = exp(zₖ) / Σⱼ exp(zⱼ), with the classes along `axis`."""
    Z = np.asarray(Z, dtype=float)
    powers = np.exp(Z - Z.max(axis=axis, keepdims=True))
    powers /= powers.sum(axis=axis, keepdims=True)
    return powers


def softmax_jacobian(p: ArrayLike) -> Floats:
    """∂pᵢ/∂zⱼ = pᵢ·(δᵢⱼ − pⱼ). (K,) -> (K, K)."""
    p = np.asarray(p, dtype=float)
    return np.diag(p) - np.outer(p, p)


def softmax_cross_entropy(Z: Floats, Y: ArrayLike, axis: int = -1) -> Floats:
    """−ln p_y = ln Σₖ exp(zₖ) − z_y for each row, with Y one-hot and the classes along `axis`."""
    Z = Z - Z.max(axis=axis, keepdims=True)
    return np.log(np.exp(Z).sum(axis=axis)) - (Z * Y).sum(axis=axis)


class Sigmoid:
    """Two classes. Scores Z and targets Y are (1, n)."""

    greatest_curvature = 1 / 4

    def loss(self, Z: Floats, Y: Floats) -> Floats:
        """Each row's cross-entropy. (..., 1, n) -> (..., n)."""
        return cross_entropy(Z, Y)[..., 0, :]

    def residuals(self, Z: Floats, Y: Floats) -> Floats:
        """∂loss/∂z = μ − y, where μ = σ(z)."""
        flip = 1.0 - 2.0 * Y  # σ(z) − 1 = −σ(−z), which does not round to zero
        return flip * sigmoid(flip * Z)

    def curvatures(self, Z: Floats) -> Iterator[tuple[dict[int, int], Floats]]:
        """∂²loss/∂z² as a sum of terms c·vvᵀ: v's non-zero entries, and c (n,). Here μ(1 − μ)."""
        yield {0: 1}, sigmoid_slope(Z[0])

    def margins(self, Z: Floats, Y: Floats) -> Floats:
        """How far each row's own class leads the other. (n,)."""
        return (Z * (2 * Y - 1))[0]


class Softmax:
    """K classes. Scores Z and one-hot targets Y are (K, n)."""

    greatest_curvature = 1 / 2

    def loss(self, Z: Floats, Y: Floats) -> Floats:
        """Each row's cross-entropy. (..., K, n) -> (..., n)."""
        return softmax_cross_entropy(Z, Y, axis=-2)

    def residuals(self, Z: Floats, Y: Floats) -> Floats:
        """∂loss/∂zₖ = pₖ − yₖ."""
        rivals = softmax(Z, axis=0) * (1 - Y)  # p_y − 1 = −Σ rivals, which does not round to zero
        return rivals - Y * rivals.sum(axis=0)

    def curvatures(self, Z: Floats) -> Iterator[tuple[dict[int, int], Floats]]:
        """The Jacobian as a sum over pairs of classes: Σ pⱼpₖ·vvᵀ, where v = eⱼ − eₖ."""
        P = softmax(Z, axis=0)
        for k in range(len(Z)):
            for j in range(k):
                yield {j: 1, k: -1}, P[j] * P[k]

    def margins(self, Z: Floats, Y: Floats) -> Floats:
        """How far each row's own class leads each of the others. (n·(K − 1),)."""
        return ((Z * Y).sum(axis=0) - Z)[Y == 0]
