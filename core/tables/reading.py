"""Read an uploaded file into a typed table, and record what was decided on the way."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import chardet
import pandas as pd

from ..errors import InputError

Kind = Literal["number", "category", "date", "text"]
NO_HEADER = 0


@dataclass(frozen=True, eq=False)
class Table:
    """A typed table. `header_row` counts from 1, and is NO_HEADER if no row holds names."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    kinds: Mapping[str, Kind]
    header_row: int
    decimal: str
    encoding: str | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def read_table(data: bytes, name: str) -> Table:
    """The table in a delimited text file."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"]
    if encoding is None or not data.strip():
        raise InputError(f"{name} holds no table. Upload a CSV file.")
    first = data[:65536].decode(encoding, "ignore").splitlines()[0]
    separator = max(",;\t|", key=first.count)
    names = pd.Series(next(csv.reader([first], delimiter=separator)))
    header_row = NO_HEADER if pd.to_numeric(names, errors="coerce").notna().any() else 1
    decimal = "," if separator == ";" else "."
    frame = pd.read_csv(
        io.BytesIO(data),
        encoding=encoding,
        sep=separator,
        decimal=decimal,
        header=0 if header_row else None,
        na_values=["?", " "],
    )
    if not header_row:
        frame.columns = pd.Index([f"Column {j + 1}" for j in range(frame.shape[1])])
    kinds: dict[str, Kind] = dict.fromkeys(frame.columns, "number")
    for column in frame.select_dtypes(exclude="number"):
        kinds[column] = "category" if frame[column].nunique() <= 50 else "text"
        frame[column] = frame[column].astype("str")
        if kinds[column] == "category":
            frame[column] = frame[column].astype("category")
    return Table(frame, (), kinds, header_row, decimal, encoding, separator)
