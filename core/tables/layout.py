"""Find the table among a file's cells: its names, and the rows and columns that hold data."""

import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Ints
from ..errors import InputError
from .cells import flags, name_rows, to_rows, trim
from .header import Row, Sample
from .phrases import counted, listed, quoted

NO_HEADER = 0
TOP_ROWS = 100
BOTTOM_ROWS = 20


@dataclass(frozen=True)
class Layout:
    """Each column's cells by name, and which of their rows, counted from 0, are data."""

    columns: dict[str, pa.ChunkedArray]
    rows: Ints
    header_row: int

    def cells(self, name: str) -> pa.ChunkedArray:
        """The column's data, without a copy where no row is skipped."""
        first, count = self.rows[0], len(self.rows)
        unbroken = self.rows[-1] - first + 1 == count
        return (
            self.columns[name].slice(first, count)
            if unbroken
            else self.columns[name].take(self.rows)
        )


def find_layout(
    cells: pa.Table, header_row: int | None, separator: str | None, notes: list[str]
) -> Layout:
    """Lay the table out, with a note for whatever is left out of it."""
    blank = _rows_equal_to(cells, [""] * cells.num_columns, np.arange(len(cells)))
    rows = np.delete(np.arange(len(cells)), blank)
    if not len(rows):
        raise InputError("The file is empty. Upload a table with a row for each example.")
    header, header_row, rows = _split_header(cells, rows, header_row, notes)
    if header:
        repeats = _rows_equal_to(cells, header, rows)
        rows = _leave_out(rows, repeats, "as a repeat of the header", notes)
    rows = _without_footer(cells, rows, notes)
    if not len(rows):
        raise InputError(
            "The file has a header but no rows of data. Add a row for each example below it."
        )
    if len(gaps := blank[(blank > rows[0]) & (blank < rows[-1])]):
        notes.append(f"Left out blank {name_rows(gaps)}.")
    header = _check_lengths(cells, header, header_row, rows, separator, notes)
    return Layout(_name_columns(cells, header, rows, notes), rows, header_row)


def _rows_equal_to(cells: pa.Table, row: Row, among: Ints) -> Ints:
    """Those of the given rows that read the same as `row`. The first column rules out most."""
    for j, text in enumerate(row):
        if len(among):
            among = among[flags(pc.equal(trim(cells.column(j)), text))[among]]
    return among


def _leave_out(rows: Ints, unwanted: Ints, reason: str, notes: list[str]) -> Ints:
    if not len(unwanted):
        return rows
    notes.append(f"Left out {name_rows(unwanted)} {reason}.")
    return np.delete(rows, np.searchsorted(rows, unwanted))


def _row(cells: pa.Table, index: int) -> Row:
    return to_rows(cells.slice(index, 1))[0]


def _words(row: Row) -> str:
    return quoted(", ".join(filter(None, row)))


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
        reason = f"above the table: {_words(_row(cells, titles[0]))}"
        rows = _leave_out(rows, titles, reason, notes)
    if not named:
        notes.append("No row holds column names, so the columns are numbered.")
        return [], NO_HEADER, rows
    header, rows = sample.rows[offset], rows[1:]
    notes.append(f"Row {start + 1} holds the column names.")
    if len(rows) > 1 and (below := _row(cells, rows[0])) != header and sample.is_units(below):
        rows = _leave_out(rows, rows[:1], f"as units or descriptions: {_words(below)}", notes)
    return header, start + 1, rows


def _without_footer(cells: pa.Table, rows: Ints, notes: list[str]) -> Ints:
    if len(rows) < 2:
        return rows
    last = rows[-BOTTOM_ROWS:]
    sample = Sample(_some_rows(cells, last))
    end = len(last)
    while end > 1 and sample.is_footer(sample.rows[end - 1]):
        end -= 1
    if end == len(last):
        return rows
    return _leave_out(rows, last[end:], f"as totals or a footer: {_words(sample.rows[end])}", notes)


def _some_rows(cells: pa.Table, rows: Ints) -> list[Row]:
    return to_rows(cells.slice(rows[0], rows[-1] - rows[0] + 1).take(rows - rows[0]))


def _check_lengths(
    cells: pa.Table,
    header: Row,
    header_row: int,
    rows: Ints,
    separator: str | None,
    notes: list[str],
) -> Row:
    """Refuse long rows, whose cells may have slid sideways; note short ones. Returns the names."""
    lengths = np.full(len(cells), cells.num_columns)
    for column in cells.columns:
        if column.null_count:
            lengths -= flags(column.is_null())
    width = int(lengths[header_row - 1] if header else np.median(lengths[rows]))
    names = header[:width] or [""] * width
    overflow = cells.select(range(width, cells.num_columns))
    long = np.setdiff1d(rows, _rows_equal_to(overflow, [""] * overflow.num_columns, rows), True)
    if separator != "," and len(long) and (lengths[rows] == width + 1).all():
        notes.append("The header is one name short, so the first column was taken as row names.")
        return ["", *names]
    if len(long):
        row = _row(cells, long[0])
        raise InputError(
            f"Row {long[0] + 1} has {lengths[long[0]]} cells where the table has {width} columns: "
            f"{_words(row[width:])} is left over. Put quotation marks around any value that "
            "contains the separator, or choose another separator or header row."
        )
    named = max((j + 1 for j, name in enumerate(names) if name), default=width)
    if len(short := rows[lengths[rows] < named]):
        notes.append(f"The last cells of {name_rows(short)} are absent, and were read as missing.")
    return names


def _name_columns(
    cells: pa.Table, header: Row, rows: Ints, notes: list[str]
) -> dict[str, pa.ChunkedArray]:
    """Give each column a name of its own. One with neither a name nor a value is no column."""
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in header]
    columns: dict[str, pa.ChunkedArray] = {}
    taken, renamed, empty = set(names), [], 0
    for j, name in enumerate(names):
        if not name and _is_empty(cells.column(j), rows):
            empty += 1
            continue
        if not name or name in columns:
            name = _unused(name or f"Column {len(columns) + 1}", taken)
            taken.add(name)
            renamed.append(name)
        columns[name] = cells.column(j)
    if renamed and any(names):
        notes.append(f"Empty or repeated column names became {listed(renamed)}.")
    if empty:
        notes.append(f"Left out {counted(empty, 'empty column')} with no name.")
    return columns


def _is_empty(column: pa.ChunkedArray, rows: Ints) -> bool:
    return bool(flags(pc.equal(trim(column), ""))[rows].all())


def _unused(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
