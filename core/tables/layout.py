"""Find the table among a file's cells: its names, and the rows and columns that hold data."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ..arrays import Ints
from ..errors import InputError
from .cells import Row, blank_rows, name_rows, pick, quote_row, row_at, rows_equal_to, to_rows
from .header import Sample
from .names import fit_header, name_columns
from .numbers import Convention, plain_numbers

NO_HEADER = 0
TOP_ROWS = 100
BOTTOM_ROWS = 40
FEWEST_SUMMED = 5


@dataclass(frozen=True)
class Layout:
    """Each column's cells by name, and which of their rows, counted from 0, are data."""

    columns: dict[str, pa.ChunkedArray]
    rows: Ints
    header_row: int

    def without(self, unwanted: Ints, reason: str, notes: list[str]) -> "Layout":
        return replace(self, rows=_leave_out(self.rows, unwanted, reason, notes))


def find_layout(
    cells: pa.Table, header_row: int | None, separator: str | None, notes: list[str]
) -> Layout:
    """Lay the table out, with a note for whatever is left out of it."""
    blank = blank_rows(cells, np.arange(len(cells)))
    rows = np.delete(np.arange(len(cells)), blank)
    if not len(rows):
        raise InputError("The file is empty. Upload a table with a row for each example.")
    header, header_row, rows = _split_header(cells, rows, header_row, notes)
    if header:
        repeats = rows_equal_to(cells, header, rows)
        rows = _leave_out(rows, repeats, "as a repeat of the header", notes)
    rows = _without_footer(cells, rows, notes)
    if not len(rows):
        raise InputError(
            "The file has a header but no rows of data. Add a row for each example below it."
        )
    if len(gaps := blank[(blank > rows[0]) & (blank < rows[-1])]):
        notes.append(f"Left out blank {name_rows(gaps)}.")
    names = fit_header(cells, header_row, rows, separator == ",", notes)
    return Layout(name_columns(cells, names, rows, notes), rows, header_row)


def _leave_out(rows: Ints, unwanted: Ints, reason: str, notes: list[str]) -> Ints:
    if not len(unwanted):
        return rows
    notes.append(f"Left out {name_rows(unwanted)} {reason}.")
    return np.delete(rows, np.searchsorted(rows, unwanted))


def _split_header(
    cells: pa.Table, rows: Ints, header_row: int | None, notes: list[str]
) -> tuple[Row, int, Ints]:
    """The header (empty if there is none), its row counted from 1, and the rows below it."""
    if header_row and header_row - 1 not in rows:
        raise InputError(f"Row {header_row} is empty. Choose the row that holds the column names.")
    top = header_row - 1 if header_row else int(rows[0])
    sample = Sample(to_rows(cells.slice(top, TOP_ROWS)))
    offset, named = (0, True) if header_row else sample.find_start()
    start, named = top + offset, named and header_row != NO_HEADER
    if len(titles := rows[rows < start]):
        reason = f"above the table: {quote_row(row_at(cells, titles[0]))}"
        rows = _leave_out(rows, titles, reason, notes)
    if not named:
        notes.append("No row holds column names, so the columns are numbered.")
        return [], NO_HEADER, rows
    header, rows = sample.rows[offset], rows[1:]
    notes.append(f"Row {start + 1} holds the column names.")
    if len(rows) > 1 and (below := row_at(cells, rows[0])) != header and sample.is_units(below):
        rows = _leave_out(rows, rows[:1], f"as units or descriptions: {quote_row(below)}", notes)
    return header, start + 1, rows


def _without_footer(cells: pa.Table, rows: Ints, notes: list[str]) -> Ints:
    if len(rows) < 2:
        return rows
    last = rows[-BOTTOM_ROWS:]
    sample = Sample(to_rows(pa.table([pick(c, last) for c in cells.columns], cells.schema.names)))
    end = len(last)
    while end > 1 and sample.is_footer(sample.rows[end - 1]):
        end -= 1
    if _holds_sums(cells, sample.rows[end - 1], rows[rows < last[end - 1]]):
        end -= 1
    if end == len(last):
        return rows
    reason = f"as totals or a footer: {quote_row(sample.rows[end])}"
    return _leave_out(rows, last[end:], reason, notes)


def _holds_sums(cells: pa.Table, row: Row, above: Ints) -> bool:
    """Totals with no label: every filled cell is the sum of several numbers above it."""
    if len(above) < FEWEST_SUMMED:
        return False
    for j in (j for j, cell in enumerate(row) if cell):
        convention = Convention("," if "," in row[j] else ".")
        if (total := plain_numbers(pa.array([row[j]]), convention)) is None:
            return False
        values = plain_numbers(pick(cells.column(j), above), convention)
        if values is None or np.count_nonzero(values) < 2 or not np.abs(values).max() < 1e100:
            return False
        if not np.isclose(total[0], values.sum(), rtol=1e-6, atol=0):
            return False
    return True
