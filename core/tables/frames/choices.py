"""What the user has settled about a table's numbers. It travels in the DataFrame's `attrs`."""

from collections.abc import Iterable, Mapping
from typing import Literal

import pandas as pd

Reading = Literal["number", "category"]


def with_choices(
    frame: pd.DataFrame, keep_values: Iterable[str], read_as: Mapping[str, Reading]
) -> pd.DataFrame:
    """The same table. No value counts as a code or a slip in the columns of `keep_values`."""
    chosen = frame.copy(deep=False)
    chosen.attrs = {**frame.attrs, "keep_values": tuple(keep_values), "read_as": dict(read_as)}
    return chosen


def keeps_values(column: pd.Series) -> bool:
    return column.name in column.attrs.get("keep_values", ())


def reading_of(column: pd.Series) -> Reading | None:
    return column.attrs.get("read_as", {}).get(column.name)
