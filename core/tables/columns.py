"""Decide what kind of thing a column holds, and convert its cells."""

import pyarrow as pa

from ..arrays import Ints
from .dates import as_dates, look_like_dates
from .distinct import Column, Distinct, Kind
from .labels import as_labels
from .numbers import Convention
from .quantities import as_bare_numbers, as_numbers

# What every number and date has. This is far quicker to compile than their own patterns.
VALUE_SIGN = r"(?i)[\d０-９∞]|inf|nan"


def read_column(
    name: str, cells: pa.ChunkedArray, rows: Ints, convention: Convention, wanted: Kind | None
) -> Column:
    """Convert the cells, which come from the file's `rows`, to the kind that is wanted or fits."""
    may_be_numbers = wanted in (None, "number")
    if may_be_numbers and (bare := as_bare_numbers(cells, convention)):
        return bare
    column = Distinct(name, cells, rows, wanted)
    if not wanted and column.filled.any() and not column.mostly(column.containing(VALUE_SIGN)):
        return as_labels(column, is_text=False)
    if wanted == "date" or (not wanted and look_like_dates(column)):
        return as_dates(column) or as_labels(column, is_text=True)
    if may_be_numbers and (numbers := as_numbers(column, convention)):
        return numbers
    return as_labels(column, is_text=wanted == "text")
