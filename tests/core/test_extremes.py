"""Codes for a missing value, and other values that lie far from the rest of their column."""

import numpy as np
import pandas as pd
import pytest

import core
from core.tables.problem import prepare
from core.tables.scoring import train_final
from core.verdict import verdict


def with_value(value, rows=400, at=7):
    rng = np.random.default_rng(0)
    x = rng.normal(size=rows)
    frame = pd.DataFrame({"x": x, "y": 2 * x + rng.logistic(size=rows) > 2})
    frame.loc[at, "x"] = value
    return frame


@pytest.mark.parametrize("code", [999_999_999, -999, 9999.99])
def test_a_far_code_of_nines_gives_the_result_of_a_blank(code):
    coded, blank = (core.compare(with_value(value), "y", methods=[]) for value in (code, np.nan))
    pd.testing.assert_frame_equal(coded.table, blank.table)
    assert verdict(coded).finding == "baseline"
    assert f"“x”, {code} lies far from every other value, and was read as missing" in coded.notes[0]


def test_a_scored_table_has_the_same_codes():
    model = train_final(prepare(with_value(99999), "y"), "none")
    coded, blank = model.score(pd.DataFrame({"x": [99999, np.nan]})).log_odds
    assert coded == blank


@pytest.mark.parametrize(("rows", "at"), [(400, 7), (5000, 4321)])
def test_any_other_far_value_is_kept_and_named(rows, at):
    problem = prepare(with_value(123456, rows, at), "y")
    assert problem.variables[0].values[at] == 123456
    assert "“x”, 123456 lies so far" in problem.notes[0]


def test_nines_that_are_near_the_rest_or_fill_the_column_are_kept():
    frame = with_value(999).assign(price=lambda f: np.minimum(100 * f.x.abs(), 999))
    frame["days"] = np.where(frame.index % 10, 999, frame.index % 7)
    problem = prepare(frame, "y", features=["price", "days"])
    assert all(v.values.max() == 999 and not v.missing.any() for v in problem.variables)
