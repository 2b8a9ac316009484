"""Match the header to the rows below it, and give each column a name of its own."""

import re
import unicodedata
from itertools import pairwise

import numpy as np
import pyarrow as pa

from ....errors import InputError
from ....utils.arrays import Ints
from ....utils.messages import counted, listed, unused_names
from ..cells import Row, blank_rows, flags, matches, name_rows, pick, quote_row, row_at, trim

TRIAL_ROWS = 1000
MIN_COUNTED = 5
COUNTER_NAME = re.compile(r"(?i)(id|\bno|nr|num|number|row|index|case|obs|#|^n?)\W*$")


def fit_header(
    cells: pa.Table, header: Row, header_row: int, rows: Ints, bare_commas: bool, notes: list[str]
) -> Row:
    """One name, perhaps empty, for each column of the table.

    A short row is noted. A long one is refused, since its cells may have slid sideways.
    """
    lengths = np.full(len(cells), cells.num_columns)
    for column in cells.columns:
        if column.null_count:
            lengths -= flags(column.is_null())
    width = int(lengths[header_row - 1] if header_row else np.ceil(np.median(lengths[rows])))
    named = max((j + 1 for j, name in enumerate(header) if name), default=width)
    width = max(width, named)
    names = header[:width] or [""] * width
    overflow = cells.select(range(width, cells.num_columns))
    long = rows[lengths[rows] > width]
    long = np.setdiff1d(long, blank_rows(overflow, long), assume_unique=True)
    is_one_short = len(long) and (lengths[rows] == width + 1).all()
    # R writes no name over its row names.
    if is_one_short and not (bare_commas and _may_be_cut_value(cells, names, rows)):
        notes.append("The header is one name short, so the first column was taken as row names.")
        return ["", *names]
    if len(long):
        raise InputError(
            f"Row {long[0] + 1} has {lengths[long[0]]} cells where the table has "
            f"{counted(width, 'column')}: {quote_row(row_at(cells, long[0])[width:])} is left "
            "over. Put quotation marks around any value that contains the separator, or choose "
            "another separator or header row."
            + (" If the first column is row names, give it a name." if is_one_short else "")
        )
    if len(short := rows[lengths[rows] < named]):
        notes.append(f"The last cells of {name_rows(short)} are absent, and were read as missing.")
    return names


def _may_be_cut_value(cells: pa.Table, names: Row, rows: Ints) -> bool:
    """Whether the spare cell may come of a comma inside a value, and not of row names."""
    columns = [trim(pick(column, rows[:TRIAL_ROWS])) for column in cells.columns]
    if len(columns[0].unique()) < len(columns[0]):
        return True
    counts_rows = columns[0].to_pylist() == [str(k + 1) for k in range(len(columns[0]))]
    if counts_rows and len(rows) >= MIN_COUNTED and not COUNTER_NAME.search(names[0]):
        return False
    if any(matches(column, r"-?\d*\.\d+").any() for column in columns):
        return False
    return any(
        matches(left, r"-?\d+").all() and matches(right, r"\d+").all()
        for left, right in pairwise(columns)
    )


def name_columns(cells: pa.Table, header: Row, rows: Ints, notes: list[str]) -> Row:
    """A unique name for each column. One with neither name nor value is no column, and gets ""."""
    given = [unicodedata.normalize("NFC", " ".join(name.split())) for name in header]
    seen, wanted, number = {""}, {}, 0
    for j, name in enumerate(given):
        if name or len(blank_rows(cells.select([j]), rows)) < len(rows):
            number += 1
            if name in seen:
                wanted[j] = name or f"Column {number}"
            seen.add(name)
    renamed = dict(zip(wanted, unused_names(wanted.values(), taken=given), strict=True))
    names = [renamed.get(j, name) for j, name in enumerate(given)]
    if renamed and any(given):
        notes.append(f"Empty or repeated column names became {listed(renamed.values())}.")
    if empty := names.count(""):
        notes.append(f"Left out {counted(empty, 'empty column')} with no name.")
    return names
