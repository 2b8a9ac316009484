"""Find the table among a file's cells: its names, and the rows and columns that hold data."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ....errors import InputError
from ....utils.arrays import Ints
from ....utils.caching import cached
from ..cells import Row, blank_rows, name_rows, pick, quote_row, row_at, rows_equal_to, to_rows
from ..decisions import Decisions
from ..values.labels import plain_spelling
from ..values.numbers import Convention, plain_numbers
from .header import LATEST_HEADER, Sample
from .header_rows import Header, find_header, header_at
from .names import fit_header, name_columns

NO_HEADER = 0
TOP_ROWS = 100
BOTTOM_ROWS = 40
MIN_SUMMED = 5


@dataclass(frozen=True)
class Layout:
    """The name of each of the file's columns, and which rows, counted from 0, are data."""

    cells: pa.Table
    names: Row
    rows: Ints
    header_row: int

    @cached
    def columns(self) -> dict[str, pa.ChunkedArray]:
        return {name: self.cells.column(j) for j, name in enumerate(self.names) if name}

    def without(self, unwanted: Ints, reason: str, notes: list[str]) -> "Layout":
        return replace(self, rows=_leave_out(self.rows, unwanted, reason, notes))


def find_layout(
    cells: pa.Table,
    header_row: int | None,
    bare_commas: bool,
    like: Decisions | None,
    notes: list[str],
) -> Layout:
    """Lay the table out, with a note for whatever is left out of it."""
    blank = blank_rows(cells, np.arange(len(cells)))
    rows = np.delete(np.arange(len(cells)), blank)
    if not len(rows):
        raise InputError("The file is empty. Upload a table with a row for each example.")
    header, header_row, rows = _split_header(cells, rows, header_row, like, notes)
    if header:
        repeats = rows_equal_to(cells, row_at(cells, header_row - 1), rows)
        rows = _leave_out(rows, repeats, "as a repeat of the header", notes)
    rows = _without_footer(cells, rows, notes)
    if not len(rows):
        raise InputError(
            "The file has a header but no rows of data. Add a row for each example below it."
        )
    if len(gaps := blank[(blank > rows[0]) & (blank < rows[-1])]):
        notes.append(f"Left out blank {name_rows(gaps)}.")
    names = fit_header(cells, header, header_row, rows, bare_commas, notes)
    if like and not header:
        names = like.names_by_place(len(names))
    return Layout(cells, name_columns(cells, names, rows, notes), rows, header_row)


def _leave_out(rows: Ints, unwanted: Ints, reason: str, notes: list[str]) -> Ints:
    if not len(unwanted):
        return rows
    notes.append(f"Left out {name_rows(unwanted)} {reason}.")
    return np.delete(rows, np.searchsorted(rows, unwanted))


def _split_header(
    cells: pa.Table, rows: Ints, header_row: int | None, like: Decisions | None, notes: list[str]
) -> tuple[Row, int, Ints]:
    """The header (empty if there is none), its row counted from 1, and the rows below it."""
    if header_row and header_row - 1 not in rows:
        raise InputError(f"Row {header_row} is empty. Choose the row that holds the column names.")
    top = header_row - 1 if header_row else int(rows[0])
    sample = Sample(to_rows(cells.slice(top, TOP_ROWS)))
    if header_row:
        header = header_at(sample, 0)
    else:
        header = _header_like(sample, like) if like else find_header(sample)
    start = top + header.start
    if len(titles := rows[rows < start]):
        reason = f"above the table: {quote_row(row_at(cells, titles[0]))}"
        rows = _leave_out(rows, titles, reason, notes)
    if header_row == NO_HEADER or not header.depth:
        instead = "follow the training file's order" if like else "are numbered"
        notes.append(f"No row holds column names, so the columns {instead}.")
        return [], NO_HEADER, rows
    notes.append(f"Row {start + 1} holds the column names.")
    rows = rows[rows > start]
    if len(lower := rows[rows < start + header.depth]):
        reason = f"as units or more of the header: {quote_row(row_at(cells, lower[0]))}"
        rows = _leave_out(rows, lower, reason, notes)
    return header.names, start + 1, rows


def _header_like(sample: Sample, like: Decisions) -> Header:
    """A second file may be too short to show its header, but the training file's names do."""
    known = {plain_spelling(name) for name in like.names if name}
    for start in range(min(len(sample.rows), LATEST_HEADER)):
        header = header_at(sample, start)
        shared = known.intersection(map(plain_spelling, header.names))
        if 2 * len(shared) > min(len(known), max(2, sum(map(bool, header.names)))):
            return header
    header = find_header(sample)
    is_expected = like.has_header and len(sample.rows) > 1
    is_named = is_expected or sample.is_names(sample.rows[header.start])
    return header if is_named else Header([], header.start, 0)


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
    if len(above) < MIN_SUMMED:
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
