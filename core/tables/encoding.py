"""From a problem's columns to a design matrix, with everything learned from training rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ..arrays import Floats, Ints
from .problem import Problem
from .variables import Labels, Numbers, Variable

BLOCK_ROWS = 4096
RARE_ROWS = 10
RARE_SHARE = 0.01
MAX_LEVELS = 100


@dataclass(frozen=True)
class Scaling:
    """A number's one design column: z = (x − mean) / spread, a missing x taken as `fill`."""

    fill: float
    mean: float
    spread: float
    width = 1

    @classmethod
    def learn(cls, variable: Numbers) -> "Scaling":
        values, missing = variable.values, variable.missing
        if missing.all():
            return cls(0.0, 0.0, np.inf)
        fill = float(np.median(values[~missing]))
        values = np.where(missing, fill, values)
        return cls(fill, float(values.mean()), float(values.std()) or np.inf)

    def write(self, variable: Numbers, rows: Ints, out: Floats) -> None:
        values = variable.values[rows]
        values[np.isnan(values)] = self.fill
        out[0] = (values - self.mean) / self.spread


@dataclass(frozen=True, eq=False)
class Indicators:
    """A category's design columns: a 0/1 indicator for each level but the first."""

    levels: tuple[str, ...]
    level_of_code: Ints

    @property
    def width(self) -> int:
        return len(self.levels) - 1

    @classmethod
    def learn(cls, variable: Labels) -> "Indicators":
        counts = variable.counts()
        kept = np.flatnonzero(counts)
        level_of_code = np.zeros(len(counts) + 1, np.intp)
        level_of_code[kept] = np.arange(len(kept))
        return cls(tuple(variable.levels[code] for code in kept) or ("",), level_of_code)

    def write(self, variable: Labels, rows: Ints, out: Floats) -> None:
        out[:] = self.level_of_code[variable.codes[rows]] == np.arange(1, len(self.levels))[:, None]


@dataclass(frozen=True, eq=False)
class Encoder:
    """One step for each feature, in the problem's order."""

    steps: tuple[Scaling | Indicators, ...]

    @classmethod
    def learn(cls, problem: Problem, train_rows: Ints) -> "Encoder":
        training = (variable.take(train_rows) for variable in problem.variables)
        return cls(
            tuple(
                Scaling.learn(v) if isinstance(v, Numbers) else Indicators.learn(v)
                for v in training
            )
        )

    @property
    def spans(self) -> list[slice]:
        edges = [0, *accumulate(step.width for step in self.steps)]
        return [slice(start, stop) for start, stop in zip(edges, edges[1:])]

    @property
    def categories(self) -> tuple[slice, ...]:
        """The design columns of each categorical or 0/1 feature."""
        pairs = zip(self.steps, self.spans, strict=True)
        return tuple(span for step, span in pairs if isinstance(step, Indicators) and step.width)

    def encode(self, problem: Problem, rows: Ints) -> Floats:
        """The design matrix (len(rows), d) of these rows, which index `problem.y`."""
        spans = self.spans
        X = np.empty((len(rows), spans[-1].stop))
        for start in range(0, len(rows), BLOCK_ROWS):
            block = rows[start : start + BLOCK_ROWS]
            columns = np.empty((X.shape[1], len(block)))
            for step, variable, span in zip(self.steps, problem.variables, spans, strict=True):
                step.write(variable, block, columns[span])
            X[start : start + BLOCK_ROWS] = columns.T
        return X
