"""Read an uploaded file into a typed table, and record what was decided on the way.

bytes -> cells of text (delimited, workbooks) -> names and rows (layout) -> kinds (columns)
"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import get_args

import pandas as pd
import pyarrow as pa

from ..errors import InputError
from . import delimited, workbooks
from .cells import matches, pick, trim
from .columns import read_column
from .distinct import Column, Kind
from .layout import NO_HEADER, Layout, find_layout
from .limits import MAX_BYTES, check_bytes, check_shape
from .numbers import Convention, find_convention
from .phrases import listed, quoted
from .subtotals import find_subtotals

__all__ = ["KINDS", "NO_HEADER", "Kind", "Table", "read_table"]

KINDS: tuple[Kind, ...] = get_args(Kind)
SAMPLE_CELLS = 10_000
ROWS_WORTH_THREADS = 20_000


@dataclass(frozen=True, eq=False)
class Table:
    """A typed table with the decisions behind it, each of which `read_table` can be given.

    A column's kind is number (int64 or float64), category, date (datetime64) or text (str).
    Rows count from 1, as in a spreadsheet, and `header_row` is NO_HEADER if none holds names.
    A workbook has no `encoding` or `separator`, and a text file has no `sheet`.
    """

    frame: pd.DataFrame
    notes: tuple[str, ...]
    kinds: Mapping[str, Kind]
    header_row: int
    decimal: str
    encoding: str | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def read_table(
    data: bytes,
    name: str,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    kinds: Mapping[str, Kind] | None = None,
) -> Table:
    """The table in a delimited text file or an Excel workbook. What is not given is worked out.

    `kinds` may name only some columns. Names that the table lacks are ignored, so that one
    choice can outlive a change of sheet or header row.
    """
    name = str(name)
    _check_request(data, name, decimal, kinds or {})
    notes: list[str] = []
    sheets: tuple[str, ...] = ()
    if workbooks.is_workbook(data):
        cells, sheet, sheets = workbooks.read_sheet(data, name, sheet, notes)
        encoding = separator = None
    else:
        cells, encoding, separator = delimited.read_text(data, name, encoding, separator, notes)
        sheet = None
    layout = find_layout(cells, header_row, separator, notes)
    check_shape(len(layout.rows), len(layout.columns))
    convention = _convention(layout, decimal, separator, notes)
    columns = _read_columns(layout, convention, kinds or {})
    if len(subtotals := layout.rows[find_subtotals(columns.values())]):
        # Their labels and sums may have swayed the kinds, so the columns are read afresh.
        layout = layout.without(subtotals, "as subtotals of the rows above", notes)
        columns = _read_columns(layout, convention, kinds or {})
    frame = pd.DataFrame({label: column.values for label, column in columns.items()}, copy=False)
    found = {label: column.kind for label, column in columns.items()}
    notes += _column_notes(columns)
    decided = (layout.header_row, convention.decimal, encoding, separator, sheets, sheet)
    # Arrow would keep the memory that the text took, which is more than the frame needs.
    del cells, layout
    pa.default_memory_pool().release_unused()
    return Table(frame, tuple(notes), found, *decided)


def _check_request(data: bytes, name: str, decimal: str | None, kinds: Mapping[str, Kind]) -> None:
    if not isinstance(data, bytes):
        raise InputError(f"The file must be given as bytes, not {type(data).__name__}.")
    check_bytes(len(data), MAX_BYTES, f"{quoted(name)} is")
    if not data:
        raise InputError(f"{quoted(name)} is empty. Upload a table with a row for each example.")
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if not set(kinds.values()) <= set(KINDS):
        raise InputError(f"A column's kind must be one of {', '.join(KINDS)}.")


def _convention(
    layout: Layout, decimal: str | None, separator: str | None, notes: list[str]
) -> Convention:
    """The decimal mark that was chosen, or the one that the first rows show."""
    rows = layout.rows[: SAMPLE_CELLS // len(layout.columns) + 1]
    chunks = [chunk for cells in layout.columns.values() for chunk in pick(cells, rows).chunks]
    sample = trim(pa.concat_arrays(chunks))
    convention = Convention(decimal) if decimal else find_convention(sample, separator)
    if convention.decimal == "," and matches(sample, r".*\d[.,]\d.*").any():
        notes.append("The decimal mark is a comma.")
    return convention


def _read_columns(
    layout: Layout, convention: Convention, kinds: Mapping[str, Kind]
) -> dict[str, Column]:
    def read(name: str) -> Column:
        cells = pick(layout.columns[name], layout.rows)
        return read_column(name, cells, layout.rows, convention, kinds.get(name))

    if len(layout.rows) < ROWS_WORTH_THREADS:
        return {name: read(name) for name in layout.columns}
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return dict(zip(layout.columns, pool.map(read, layout.columns), strict=True))


def _column_notes(columns: dict[str, Column]) -> list[str]:
    """One sentence for each remark, however many columns share it."""
    names: dict[str, list[str]] = {}
    for name, column in columns.items():
        for remark in column.remarks:
            names.setdefault(remark, []).append(name)
    return [f"In {listed(sharing)}, {remark}." for remark, sharing in names.items()]
