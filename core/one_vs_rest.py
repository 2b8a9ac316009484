"""One-vs-rest: K binary models, each of one class against all the others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Ints
from .fitting import fit
from .inputs import checked_rows
from .links import cross_entropy, sigmoid, softmax
from .model import Model


@dataclass(frozen=True, eq=False)
class OneVsRest:
    """`models[k]` tells `classes[k]` from the rest."""

    models: tuple[Model, ...]
    classes: NDArray[Any]

    @property
    def converged(self) -> bool:
        return all(model.converged for model in self.models)

    def log_odds(self, X: ArrayLike) -> Floats:
        """Each model's log-odds for its own class. (n, K)."""
        return np.column_stack([model.log_odds(X) for model in self.models])

    def raw_probabilities(self, X: ArrayLike) -> Floats:
        """σ(zₖ) from each model. (n, K). The models never meet, so a row need not sum to 1."""
        return sigmoid(self.log_odds(X))

    def probabilities(self, X: ArrayLike) -> Floats:
        """σ(zₖ) / Σⱼ σ(zⱼ). (n, K)."""
        return softmax(self.scores(X))

    def scores(self, X: ArrayLike) -> Floats:
        """ln σ(zₖ), (n, K), whose softmax rescales the σs even if every one rounds to zero."""
        return -cross_entropy(self.log_odds(X), 1)

    def claims(self, X: ArrayLike) -> Ints:
        """How many models give each row a probability above a half: none, one or several."""
        return (self.log_odds(X) > 0).sum(axis=1)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class whose model is the most confident."""
        return self.classes[self.log_odds(X).argmax(axis=1)]


def fit_one_vs_rest(
    X: ArrayLike,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    fit_binary: Callable[..., Model] = fit,
    **options: Any,
) -> OneVsRest:
    """Fit a model for each class. `options`, such as l1 and l2, go to `fit_binary`."""
    X, classes, codes, shares = checked_rows(X, y, sample_weight)
    models = (
        fit_binary(X, codes == k, sample_weight=shares, **options) for k in range(len(classes))
    )
    return OneVsRest(tuple(models), classes)
