"""New columns from old: standardised ones, and the powers that let a boundary bend."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .arrays import Floats, Ints
from .fitting import fit
from .model import Model


@dataclass(frozen=True, eq=False)
class Standardiser:
    """u = (x − mean) / spread for each column, learned from training rows."""

    mean: Floats
    spread: Floats

    @classmethod
    def learn(cls, X: Floats) -> Self:
        varies = (X[0] != X).any(axis=0)  # Rounding gives a constant column a spread above 0.
        return cls(X.mean(axis=0), np.where(varies, X.std(axis=0), 1.0))

    def apply(self, X: Floats) -> Floats:
        return (X - self.mean) / self.spread

    def in_original_units(self, model: Model) -> Model:
        """The model of x that gives the same log-odds as `model` does of u."""
        coef = model.coef / self.spread
        return replace(model, coef=coef, intercept=model.intercept - coef @ self.mean)


def polynomial_terms(X: Floats, degree: int) -> Floats:
    """Every x₁ⁱ·x₂ʲ with 1 ≤ i + j ≤ degree, lowest first. (n, 2) -> (n, degree·(degree + 3)/2)."""
    blocks = [X.T]
    for _ in range(degree - 1):
        blocks.append(np.vstack([blocks[-1] * X[:, 0], blocks[-1][-1] * X[:, 1]]))
    return np.vstack(blocks).T


@dataclass(frozen=True, eq=False)
class PolynomialModel:
    """A model that is linear in the standardised powers of two standardised features."""

    degree: int
    features: Standardiser
    terms: Standardiser
    linear: Model

    def log_odds(self, X: Floats) -> Floats:
        """(n, 2) -> (n,)."""
        terms = polynomial_terms(self.features.apply(X), self.degree)
        return self.terms.in_original_units(self.linear).log_odds(terms)

    def as_line(self) -> Model:
        """A model of degree 1, as w and b in the features' own units."""
        return self.features.in_original_units(self.terms.in_original_units(self.linear))


def fit_polynomial(X: Floats, y: Ints, degree: int, l2: float = 0.0) -> PolynomialModel:
    """Fit on standardised terms, so that the penalty weighs every power alike."""
    features = Standardiser.learn(X)
    powers = polynomial_terms(features.apply(X), degree)
    terms = Standardiser.learn(powers)
    return PolynomialModel(degree, features, terms, fit(terms.apply(powers), y, l2=l2))
