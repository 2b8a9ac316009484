"""Write a table as a CSV file that is safe to open in a spreadsheet."""

import codecs
import io

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from .phrases import unused_names
from .variables import with_text_names

# Where the list separator is a semicolon, Excel starts a new cell at each one, quoted or not.
FORMULA_START = r"(^|;)(\s*[=+\-@])"
HARMLESS = r"[+\-]|[+\-](\d+[.,]?\d*|[.,]\d+)([eE][+\-]?\d+)?%?"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the byte order mark by which Excel knows it. The index is not written."""
    frame = with_text_names(frame)
    table = pa.table(
        [pa.array(_writable(frame[name]), from_pandas=True) for name in frame.columns],
        names=_as_text(frame.columns.to_series()).tolist(),
    )
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(table, file)
    return file.getvalue()


def beside(frame: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """The table with more columns on its right, row by row, each numbered if its name is taken."""
    names = unused_names(added.columns, taken=frame.columns)
    added = added.set_axis(names, axis="columns")
    return pd.concat([frame.reset_index(drop=True), added.reset_index(drop=True)], axis="columns")


def _writable(column: pd.Series) -> pd.Series:
    is_number = pd.api.types.is_any_real_numeric_dtype(column)
    return column if is_number else _as_text(column)


def _as_text(column: pd.Series) -> pd.Series:
    """An apostrophe before whatever could start a formula. A signed number is left a number."""
    text = column.astype("str")
    guarded = text.str.replace(FORMULA_START, r"\1'\2", regex=True)
    return text.where(text.str.fullmatch(HARMLESS), guarded)
