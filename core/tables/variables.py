"""A DataFrame's column as one of the two things that a model can use: numbers or labels."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from .phrases import listed, quoted

# Past this a value's square overflows. Such values are stand-ins for "missing", as infinity is.
LARGEST = 1e150
EPOCH = pd.Timestamp("1970-01-01")
DAY = pd.Timedelta(days=1)
GLANCE = 2000
BLANK = "(blank)"  # the other level of a column that holds one mark, or nothing


@dataclass(frozen=True, eq=False)
class Numbers:
    """A measurement, NaN where missing. Dates are held as days since 1970."""

    name: str
    values: Floats
    is_date: bool = False

    @property
    def missing(self) -> Bools:
        return np.isnan(self.values)

    def take(self, rows: Ints) -> Self:
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class Labels:
    """A category. `values` holds each row's position in `levels`, or -1 where missing."""

    name: str
    values: Ints
    levels: tuple[str, ...]

    @property
    def missing(self) -> Bools:
        return self.values < 0

    def take(self, rows: Ints) -> Self:
        return replace(self, values=self.values[rows])

    def counts(self) -> Ints:
        """The number of rows at each level."""
        return np.bincount(self.values + 1, minlength=len(self.levels) + 1)[1:]


Variable = Numbers | Labels


def with_text_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The same table, with every column's name a string."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not {type(frame).__name__}.")
    names = pd.Index([str(name) for name in frame.columns])
    if names.has_duplicates:
        repeated = names[names.duplicated()][0]
        raise InputError(f"Two columns are named {quoted(repeated)}. Rename one of them.")
    return frame.set_axis(names, axis="columns")


def find_column(frame: pd.DataFrame, name: object) -> str:
    found = find_text(frame.columns, str(name))
    if found is None:
        raise InputError(
            f"There is no column {quoted(str(name))}. The table has {listed(frame.columns)}."
        )
    return found


def find_text(options: Iterable[str], wanted: str) -> str | None:
    """`wanted` itself, or else the one option that differs only in spacing and letter case."""
    choices = list(options)
    if wanted in choices:
        return wanted
    alike = [choice for choice in choices if _squeezed(choice) == _squeezed(wanted)]
    return alike[0] if len(alike) == 1 else None


def _squeezed(text: str) -> str:
    return "".join(text.replace("_", " ").casefold().split())


def read_variable(column: pd.Series) -> Variable:
    name = str(column.name)
    column = column.infer_objects()
    if pd.api.types.is_datetime64_any_dtype(column):
        days = (column.dt.tz_localize(None) - EPOCH) / DAY
        return Numbers(name, days.to_numpy(float, na_value=np.nan), is_date=True)
    if pd.api.types.is_any_real_numeric_dtype(column):
        values = column.to_numpy(float, na_value=np.nan)
        unusable = np.abs(values) > LARGEST
        return Numbers(name, np.where(unusable, np.nan, values) if unusable.any() else values)
    return read_labels(column)


def read_labels(column: pd.Series) -> Labels:
    """Levels come in a Categorical's own order, and otherwise in alphabetical order."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, found = pd.factorize(column, sort=True)
    else:
        codes, found = pd.factorize(column.astype("str"), sort=True)
    return Labels(str(column.name), codes, tuple(label_text(level) for level in found.tolist()))


def as_labels(variable: Variable) -> Labels:
    """Each distinct number as a level, in ascending order."""
    if isinstance(variable, Labels):
        return variable
    codes, found = pd.factorize(variable.values, sort=True)
    return Labels(variable.name, codes, tuple(label_text(value) for value in found.tolist()))


def few_labels(variable: Variable, most: int) -> Labels | None:
    """The variable as labels, provided that it takes at most `most` values."""
    # The first rows rule out most measurements without a pass over the column.
    if len(pd.unique(variable.values[:GLANCE])) > most + 1:
        return None
    if len(pd.unique(variable.values[~variable.missing])) > most:
        return None
    return as_labels(variable)


def label_text(value: object) -> str:
    """A value as a person writes it: 1, not 1.0."""
    if isinstance(value, float):
        return str(value + 0.0).removesuffix(".0")
    return str(value).strip()


def label_key(label: str) -> str | float:
    """What the spellings of one label share: “Yes” and “yes ”, or “1”, “1.0” and “True”."""
    text = " ".join(label.casefold().split())
    try:
        number = float({"true": "1", "false": "0"}.get(text, text))
    except ValueError:
        return text
    return number if np.isfinite(number) else text


def match_levels(levels: tuple[str, ...], labels: Iterable[str]) -> list[int | None]:
    """Each label's position among `levels`, however it is spelt; None if it is not there."""
    exact = {level: code for code, level in enumerate(levels)}
    alike = {label_key(level): code for code, level in enumerate(levels)}
    return [exact.get(label, alike.get(label_key(label))) for label in labels]
