"""Match the header to the rows below it, and give each column a name of its own."""

import unicodedata

import numpy as np
import pyarrow as pa

from ..arrays import Ints
from ..errors import InputError
from .cells import Row, blank_rows, flags, name_rows, quote_row, row_at
from .phrases import counted, listed


def fit_header(cells: pa.Table, header_row: int, rows: Ints, commas: bool, notes: list[str]) -> Row:
    """One name, perhaps empty, for each column of the table.

    A short row is noted. A long one is refused, since its cells may have slid sideways.
    """
    lengths = np.full(len(cells), cells.num_columns)
    for column in cells.columns:
        if column.null_count:
            lengths -= flags(column.is_null())
    width = int(lengths[header_row - 1] if header_row else np.ceil(np.median(lengths[rows])))
    names = row_at(cells, header_row - 1)[:width] if header_row else [""] * width
    overflow = cells.select(range(width, cells.num_columns))
    long = rows[lengths[rows] > width]
    long = np.setdiff1d(long, blank_rows(overflow, long), assume_unique=True)
    # R writes no name over its row names. Between commas, a decimal comma is the likelier cause.
    if len(long) and not commas and (lengths[rows] == width + 1).all():
        notes.append("The header is one name short, so the first column was taken as row names.")
        return ["", *names]
    if len(long):
        raise InputError(
            f"Row {long[0] + 1} has {lengths[long[0]]} cells where the table has "
            f"{counted(width, 'column')}: {quote_row(row_at(cells, long[0])[width:])} is left "
            "over. Put quotation marks around any value that contains the separator, or choose "
            "another separator or header row."
        )
    named = max((j + 1 for j, name in enumerate(names) if name), default=width)
    if len(short := rows[lengths[rows] < named]):
        notes.append(f"The last cells of {name_rows(short)} are absent, and were read as missing.")
    return names


def name_columns(
    cells: pa.Table, header: Row, rows: Ints, notes: list[str]
) -> dict[str, pa.ChunkedArray]:
    """Each column's cells under a unique name. One with neither name nor value is no column."""
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in header]
    columns: dict[str, pa.ChunkedArray] = {}
    taken, renamed = set(names), []
    for j, name in enumerate(names):
        if not name and len(blank_rows(cells.select([j]), rows)) == len(rows):
            continue
        if not name or name in columns:
            name = _unused(name or f"Column {len(columns) + 1}", taken)
            taken.add(name)
            renamed.append(name)
        columns[name] = cells.column(j)
    if renamed and any(names):
        notes.append(f"Empty or repeated column names became {listed(renamed)}.")
    if empty := len(names) - len(columns):
        notes.append(f"Left out {counted(empty, 'empty column')} with no name.")
    return columns


def _unused(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
