"""A moment is named by the day on which it falls."""

import pandas as pd
import pytest

from core.tables.frames.variables import date_text, read_variable


@pytest.mark.parametrize("moment", ["2024-02-29 00:00", "2024-02-29 18:30", "1969-12-31 06:00"])
def test_a_moment_is_named_by_its_own_date(moment):
    (days,) = read_variable(pd.Series([pd.Timestamp(moment)])).values
    assert date_text(days) == moment[:10]
