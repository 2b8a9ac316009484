"""From a problem's features to a design matrix, with everything learned from training rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from ..arrays import Floats, Ints
from ..cores import share_blocks
from .problem import Problem
from .transforms import Indicators, Transform, learn_transform
from .variables import Variable

BLOCK_ROWS = 8192


@dataclass(frozen=True, eq=False)
class Encoder:
    """A transform for each feature, in the problem's order. Row numbers index `problem.y`."""

    transforms: tuple[Transform, ...]

    @classmethod
    def learn(cls, problem: Problem, train_rows: Ints) -> "Encoder":
        training = (variable.take(train_rows) for variable in problem.variables)
        return cls(tuple(learn_transform(variable) for variable in training))

    @property
    def spans(self) -> list[slice]:
        """The design columns of each feature."""
        edges = accumulate((transform.width for transform in self.transforms), initial=0)
        return [slice(start, stop) for start, stop in pairwise(edges)]

    @property
    def categories(self) -> tuple[slice, ...]:
        """The design columns of each categorical or 0/1 feature. All zeros is its baseline."""
        pairs = zip(self.transforms, self.spans, strict=True)
        return tuple(span for transform, span in pairs if isinstance(transform, Indicators))

    def encode(self, problem: Problem, rows: Ints) -> Floats:
        """The design matrix (len(rows), d)."""
        return self.encode_variables(problem.variables, rows)

    def encode_variables(self, variables: Sequence[Variable], rows: Ints) -> Floats:
        spans = self.spans
        X = np.empty((len(rows), spans[-1].stop))
        features = list(zip(self.transforms, variables, spans, strict=True))

        # Features arrive as columns and X is stored by rows: turn a cache-sized block at a time.
        def turn(block: slice) -> None:
            columns = np.empty(X[block].T.shape)
            for transform, variable, span in features:
                transform.write(variable.values[rows[block]], columns[span])
            X[block] = columns.T

        share_blocks(turn, len(rows), BLOCK_ROWS)
        return X
