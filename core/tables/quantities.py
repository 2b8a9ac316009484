"""Decide whether a column holds quantities, and read them without losing anything unsaid."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Floats
from ..errors import InputError
from . import numbers
from .cells import flags, matches
from .distinct import Column, Distinct, marker_remarks
from .missing import LABEL_MARKERS
from .numbers import Convention, Numbers
from .phrases import quoted

NO_TEXT = pa.scalar(None, pa.string())
STRAY_SHARE = 0.1
SHORT_SCALE = 10
MARK_NAMES = {".": "point", ",": "comma"}


def as_bare_numbers(cells: pa.ChunkedArray, convention: Convention) -> Column | None:
    """The short way for the commonest column: bare numbers, perhaps with the usual markers."""
    remarks = []
    if (values := numbers.plain_numbers(cells, convention)) is None:
        first = cells[: numbers.TRIAL_CELLS]
        unmarked = pc.if_else(pc.is_in(first, LABEL_MARKERS), NO_TEXT, first)
        if numbers.plain_numbers(unmarked, convention) is None:  # Words show in the first rows.
            return None
        markers = pc.is_in(cells, LABEL_MARKERS)
        if not len(found := cells.filter(markers).unique()):
            return None
        remarks = marker_remarks(found)
        cells = pc.if_else(markers, NO_TEXT, cells)
        values = numbers.plain_numbers(cells, convention)
    if values is None or not 0 < np.isfinite(values).sum() == len(cells) - cells.null_count:
        return None
    if numbers.first_code(cells, values) is not None:
        return None
    return Column("number", _narrow(values), remarks)


def as_numbers(column: Distinct, convention: Convention) -> Column | None:
    """The column as numbers, or None if it is better kept as written."""
    texts, filled = column.texts, column.filled
    values = numbers.plain_numbers(pc.if_else(filled, texts, None), convention)
    written = None
    if values is None:
        if not column.wanted and not column.mostly(numbers.look_like_numbers(texts)):
            return None
        written = numbers.written_numbers(texts, convention.decimal)
        values = written.values
    strays = filled & np.isnan(values)
    if not column.wanted and (_are_codes(column, values) or not _are_slips(column, strays)):
        return None
    remarks = column.missing_remarks(~filled)
    if written:
        if (unit := _one_unit(column, written)) is None:
            return None
        remarks += _mark_remarks(column, written, convention) + _sign_remarks(column, values, unit)
    for lost, why in ((strays, "not a number"), (np.isinf(values), "infinite")):
        if lost.any():
            remarks.append(f"{column.cite(lost)} is {why}, and was read as missing")
    values = np.where(np.isinf(values), np.nan, values)
    return Column("number", _narrow(values[column.codes]), remarks)


def _narrow(values: Floats) -> np.ndarray:
    whole = numbers.all_whole(values) and np.abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values


def _are_codes(column: Distinct, values: Floats) -> bool:
    code = numbers.first_code(column.texts, values)
    if code is not None and column.mostly(~np.isnan(values)):
        example = quoted(column.texts[code].as_py())
        column.doubts.append(f"codes like {example} were kept as written, to lose no digit")
    return code is not None


def _are_slips(column: Distinct, strays: Bools) -> bool:
    """A few words among varied numbers are slips. In 0, 1, 2, 3+ the odd one is a level."""
    read = column.filled & ~strays
    good, bad = column.counts[read].sum(), column.counts[strays].sum()
    varied = read.sum() > min(SHORT_SCALE, good / 2)
    if not bad or (varied and good > 2 * bad and bad <= max(1, STRAY_SHARE * (good + bad))):
        return True
    if good >= bad:
        column.give_up(f"{column.cite(strays)} is not a number", "Set the column's kind to number")
    return False


def _one_unit(column: Distinct, written: Numbers) -> str | None:
    """The unit that the numbers share, which may be empty, or None if they differ."""
    read = np.isfinite(written.values)
    units = sorted(written.units.filter(read).unique().to_pylist())
    # A bare number among prices is a price, but 5 among percentages may be 5% or 500%.
    if len(units) > 1 and not units[0] and matches(pa.array(units[1:]), numbers.CURRENCY).all():
        del units[0]
    if len(units) < 2:
        return "".join(units)
    one, other = (column.cite_first(read & flags(pc.equal(written.units, u))) for u in units[:2])
    column.give_up(f"{one} and {other} differ in unit", "Write every value in one unit")
    return None


def _mark_remarks(column: Distinct, written: Numbers, convention: Convention) -> list[str]:
    """Say how 1.234 was read, or refuse it if nothing in the file settles the matter."""
    remarks = []
    for mark, name in MARK_NAMES.items():
        if (guessed := written.guessed & column.containing(f"[{mark}]")).any():
            subject = f"the {name} in {column.cite_first(guessed)}"
            if mark not in convention.certain:
                raise InputError(
                    f"In {quoted(column.name)}, {subject} may mark decimals or thousands. "
                    "Choose the decimal mark."
                )
            role = "decimals" if mark == written.decimal else "thousands"
            remarks.append(f"{subject} was taken to mark {role}")
    if written.decimal != convention.decimal:
        remarks.append(f"the decimal mark is a {MARK_NAMES[written.decimal]}")
    return remarks


def _sign_remarks(column: Distinct, values: Floats, unit: str) -> list[str]:
    remarks = []
    if unit == "%":
        remarks.append("percentages became fractions, so 50% is 0.5")
    elif unit:
        remarks.append(f"the unit {quoted(unit)} was taken off the numbers")
    if ((values < 0) & column.containing("[(]")).any():
        remarks.append("numbers in brackets were read as negative")
    return remarks
