"""Several logistic models that score as one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Floats, Ints
from ..cores import share_batches
from ..model import Model

BLOCK_ROWS = 4096


@dataclass(frozen=True, eq=False)
class Member:
    """A model of the minority against the majority rows `subset`.

    A cascade's member also has its own threshold, in log-odds, and the rows that it `dropped`.
    """

    model: Model
    subset: Ints
    threshold: float = 0.0
    dropped: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))


@dataclass(frozen=True, eq=False)
class Ensemble:
    """`pool` turns the members' log-odds less their thresholds, (T, n), into one score (n,)."""

    members: tuple[Member, ...]
    pool: Callable[[Floats], Floats]

    def log_odds(self, X: Floats) -> Floats:
        coef = np.array([member.model.coef for member in self.members])
        offset = np.array([[m.model.intercept - m.threshold] for m in self.members])
        scores = np.empty(len(X))

        def score(starts: Iterable[int]) -> None:
            for start in starts:
                block = slice(start, start + BLOCK_ROWS)
                scores[block] = self.pool(coef @ X[block].T + offset)

        share_batches(score, range(0, len(X), BLOCK_ROWS))
        return scores

    def first(self, count: int) -> "Ensemble":
        """The ensemble as it stood after `count` members: the running average."""
        return replace(self, members=self.members[:count])
