"""A DataFrame's column as one of the two things that a model can use: numbers or labels."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from ...datasets.variables import Labels, Numbers, Variable
from ...errors import InputError
from ...utils.messages import find_text, listed, quoted
from ..io.values.columns import read_column
from ..io.values.distinct import Kind
from ..io.values.labels import plain_spelling
from ..io.values.numbers import Convention

# Past this a value's square overflows. Such values are stand-ins for "missing", as infinity is.
LARGEST = 1e150
EPOCH = pd.Timestamp("1970-01-01")
DAY = pd.Timedelta(days=1)
FIRST_ROWS, TOP_ROWS = 2000, 8
TRUTHS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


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


def words_of(name: str) -> list[str]:
    """The words of “customerID”, “is_fraud” or “Sample Number”, in lower case."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def date_text(days: float) -> str:
    """The date on which a moment falls, given as days since EPOCH."""
    return str(np.datetime64(int(days // 1), "D"))


def read_variable(column: pd.Series) -> Variable:
    """A column of text is read as it would be in a file, so “12.5” beside “ ” is a number."""
    column = column.infer_objects()
    if isinstance(column.dtype, pd.CategoricalDtype):
        return _labels(column)
    if pd.api.types.is_datetime64_any_dtype(column):
        days = (column.dt.tz_localize(None) - EPOCH) / DAY
        return Numbers(str(column.name), days.to_numpy(float, na_value=np.nan), is_date=True)
    if pd.api.types.is_any_real_numeric_dtype(column):
        values = np.ascontiguousarray(column.to_numpy(float, na_value=np.nan))
        if (unusable := np.abs(values) > LARGEST).any():
            values = np.where(unusable, np.nan, values)
        return Numbers(str(column.name), values)
    # Any reader would have taken bare digits for numbers, so these were made text on purpose.
    are_codes = column.dtype != object and all(map(_are_digits, (column.head(), column)))
    return read_as(column, "category" if are_codes else None)


def _are_digits(column: pd.Series) -> bool:
    return bool(column.dropna().astype("str").str.isdigit().all())


def read_as(column: pd.Series, kind: Kind | None) -> Variable:
    """Read the column's cells afresh from their text, as `kind` or as the kind that fits."""
    cells = pa.table({"cells": column.astype("str").fillna("")})[0].cast(pa.string())
    read = read_column(str(column.name), cells, np.arange(len(column)), Convention("."), kind)
    typed = pd.Series(read.values, name=column.name)
    variable = _labels(typed) if read.kind == "text" else read_variable(typed)
    return replace(variable, remarks=tuple(read.remarks))


def _labels(column: pd.Series) -> Labels:
    """Levels keep a Categorical's own order, and otherwise come in alphabetical order."""
    codes, found = pd.factorize(column, sort=True)
    merged, levels = pd.factorize(np.array([label_text(x) for x in found.tolist()], dtype=object))
    return Labels(str(column.name), np.append(merged, -1)[codes], tuple(levels))


def as_labels(variable: Variable) -> Labels:
    """Each distinct number as a level, in ascending order."""
    if isinstance(variable, Labels):
        return variable
    codes, found = pd.factorize(variable.values, sort=True)
    levels = tuple(label_text(value) for value in found.tolist())
    return Labels(variable.name, codes, levels, variable.remarks, variable.missing_codes)


def few_labels(variable: Variable, most: int) -> Labels | None:
    """The variable as labels, provided that it takes at most `most` values."""
    # The first rows rule out most measurements without a pass over the column.
    if len(np.unique(variable.values[: most + 2])) > most + 1:
        return None
    if len(pd.unique(variable.values[:FIRST_ROWS])) > most + 1:
        return None
    if len(pd.unique(variable.values[~variable.missing])) > most:
        return None
    return as_labels(variable)


def without_fractions(frame: pd.DataFrame) -> pd.DataFrame:
    """Less the columns with a fraction in their top rows. One look at all of them is quick."""
    top = frame.head(TOP_ROWS).loc[:, [dtype.kind == "f" for dtype in frame.dtypes]]
    values = top.to_numpy(float, na_value=np.nan)
    return frame.drop(columns=top.columns[(np.floor(values) < values).any(axis=0)])


def label_text(value: object) -> str:
    """A value as a person writes it: 1, not 1.0."""
    if isinstance(value, float):
        return str(value + 0.0).removesuffix(".0")
    return str(value).strip()


def _label_key(label: str) -> str | float:
    """What the spellings of one label share: “Red” and “red ”, or “1”, “1.0”, “True” and “yes”."""
    text = plain_spelling(label)
    try:
        number = float(TRUTHS.get(text, text))
    except ValueError:
        return text
    return number if np.isfinite(number) else text


def match_levels(levels: tuple[str, ...], labels: Iterable[str]) -> list[int | None]:
    """Each label's position among `levels`, however it is spelt; None if it is not there."""
    exact = {level: code for code, level in enumerate(levels)}
    alike = {_label_key(level): code for code, level in enumerate(levels)}
    return [exact.get(label, alike.get(_label_key(label))) for label in labels]
