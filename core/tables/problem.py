"""A table and a question about it, as arrays: which rows, which class, which columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..errors import InputError
from .variables import Numbers, Variable, as_labels, label_text, read_variable, with_text_names


@dataclass(frozen=True, eq=False)
class Problem:
    """`y` and `variables` hold the rows that have a target; `rows` are their places in `frame`."""

    frame: pd.DataFrame
    target: str
    y: Ints
    rows: Ints
    positive: str
    class_names: tuple[str, str]  # negative, positive
    variables: tuple[Variable, ...]
    notes: tuple[str, ...]

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)


def prepare(
    frame: pd.DataFrame,
    target: object,
    positive: object = None,
    features: Sequence[object] | None = None,
    cut: float | None = None,
) -> Problem:
    frame, name = with_text_names(frame), str(target)
    outcome = read_variable(frame[name])
    rows = np.flatnonzero(~outcome.missing)
    if cut is not None and isinstance(outcome, Numbers):
        y, names = outcome.values[rows] >= cut, (f"< {cut:g}", f"≥ {cut:g}")
    else:
        labels = as_labels(outcome)
        if len(labels.levels) < 2:
            raise InputError(f"“{name}” has only one class. Choose another target.")
        code = len(labels.levels) - 1 - int(labels.counts()[::-1].argmin())
        if positive is not None:
            code = labels.levels.index(label_text(positive))
        other = labels.levels[1 - code] if len(labels.levels) == 2 else "the rest"
        y, names = labels.codes[rows] == code, (other, labels.levels[code])
    chosen = frame.columns.drop(name) if features is None else features
    variables = [read_variable(frame[str(feature)]).take(rows) for feature in chosen]
    variables = [
        as_labels(v) if isinstance(v, Numbers) and np.isin(v.values, (0, 1)).all() else v
        for v in variables
    ]
    return Problem(frame, name, y.astype(np.intp), rows, names[1], names, tuple(variables), ())
