"""A DataFrame's column as one of the two things that a model can use: numbers or labels."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..errors import InputError

# Past this a value's square overflows. Such values are stand-ins for "missing", as infinity is.
LARGEST = 1e150
EPOCH = pd.Timestamp("1970-01-01")
DAY = pd.Timedelta(days=1)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A measurement, NaN where missing. Dates are held as days since 1970."""

    name: str
    values: Floats
    is_date: bool = False

    @property
    def missing(self) -> Bools:
        return np.isnan(self.values)

    def take(self, rows: Ints) -> "Numbers":
        return Numbers(self.name, self.values[rows], self.is_date)


@dataclass(frozen=True, eq=False)
class Labels:
    """A category: each row's position in `levels`, or -1 where missing."""

    name: str
    codes: Ints
    levels: tuple[str, ...]

    @property
    def missing(self) -> Bools:
        return self.codes < 0

    def take(self, rows: Ints) -> "Labels":
        return Labels(self.name, self.codes[rows], self.levels)

    def counts(self) -> Ints:
        return np.bincount(self.codes + 1, minlength=len(self.levels) + 1)[1:]


Variable = Numbers | Labels


def with_text_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The same table, with every column's name a string."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not {type(frame).__name__}.")
    names = pd.Index([str(name) for name in frame.columns])
    if names.has_duplicates:
        raise InputError(f"Two columns are named “{names[names.duplicated()][0]}”. Rename one.")
    return frame.set_axis(names, axis="columns")


def read_variable(column: "pd.Series") -> Variable:
    name = str(column.name)
    if pd.api.types.is_datetime64_any_dtype(column):
        days = (column.dt.tz_localize(None) - EPOCH) / DAY
        return Numbers(name, days.to_numpy(float, na_value=np.nan), is_date=True)
    if pd.api.types.is_any_real_numeric_dtype(column):
        values = column.to_numpy(float, na_value=np.nan)
        unusable = np.abs(values) > LARGEST
        return Numbers(name, np.where(unusable, np.nan, values) if unusable.any() else values)
    codes, found = pd.factorize(column, sort=True)
    return Labels(name, codes, tuple(label_text(level) for level in found))


def as_labels(variable: Variable) -> Labels:
    """Each distinct value as a level, in ascending order."""
    if isinstance(variable, Labels):
        return variable
    codes, found = pd.factorize(variable.values, sort=True)
    return Labels(variable.name, codes, tuple(label_text(value) for value in found.tolist()))


def label_text(value: object) -> str:
    """A value as a person writes it: 1, not 1.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()
