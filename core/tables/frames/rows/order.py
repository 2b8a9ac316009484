"""Find out whether the rows' order in time matters, and which column gives it.

It matters if a model's errors run in spells. Rows held out at random are then too like their
neighbours in the training set, and the score says nothing about the future.
"""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ....datasets.dependence import Dependence, periods
from ....datasets.outcome import Outcome
from ....datasets.variables import Numbers, Variable
from ....errors import InputError
from ....estimators.fitting import fit
from ....model_selection.splitters import make_folds
from ....preprocessing.column_transformer import ColumnTransformer
from ....utils.arrays import Floats, Ints
from ....utils.messages import quoted
from ..variables import FIRST_ROWS, read_variable

TIME_NAMES = re.compile(r"(?i)(.*[\W_])?(date|time|timestamp|year|month|week|day|period|t)")
BIRTH_NAMES = re.compile(r"(?i).*(birth|born|dob\b|geburt|naissance|nacimiento|nasc|出生|生年).*")
DATE_LIKE = r"\d[-/. ]\w+[-/., ]+\d"
MIN_ROWS = 60
MIN_PERIODS, MAX_PERIODS = 8, 100
SAMPLE_ROWS = 50_000
SAMPLE_FEATURES = 30
SAME_AS_TIME = 0.99  # the correlation from which a feature, such as age, is the date again
WANDERING, WANDERING_SHARE = 0.4, 1 / 3  # of a feature's variance, and of the features
FAR_FROM_CHANCE = 2.8  # standard deviations


def find_time(
    frame: pd.DataFrame, outcome: Outcome, variables: list[Variable], grouped: Dependence
) -> Dependence:
    """The rows in order of the date that matters most, or as they are if none does."""
    names = [
        name
        for name in time_candidates(frame, outcome.target)
        if not BIRTH_NAMES.fullmatch(name) and _is_clock(frame[name])
    ]
    if not names or len(outcome.y) < MIN_ROWS:
        return grouped
    rows = np.arange(len(outcome.y))[:: 1 + len(outcome.y) // SAMPLE_ROWS]
    X, residuals = _plain_fit(variables[:SAMPLE_FEATURES], outcome.y, rows)
    best, strongest = grouped, FAR_FROM_CHANCE
    for name in names:
        try:
            ordered = in_time(frame[name], outcome.rows, grouped)
            make_folds(outcome.y, ordered, 2, seed=0)
        except InputError:
            continue
        if (strength := _evidence(X, outcome.y[rows], residuals, ordered.take(rows))) > strongest:
            best, strongest = ordered, strength
    return best


def time_candidates(frame: pd.DataFrame, target: str) -> list[str]:
    """The columns of dates, and the numbers that are named for a time."""
    return [
        str(name)
        for name, column in frame.head(FIRST_ROWS).drop(columns=target).items()
        if _holds_dates(column) or (column.dtype.kind in "iuf" and TIME_NAMES.fullmatch(str(name)))
    ]


def in_time(column: pd.Series, rows: Ints, grouped: Dependence) -> Dependence:
    """The same groups, in the order of a column. A row with no time counts as the earliest.

    A group stays whole, at its first time, unless most units last through much of the table.
    """
    variable = read_variable(column.astype("str") if column.dtype == "category" else column)
    if not isinstance(variable, Numbers) or variable.missing[rows].mean() > 0.5:
        raise InputError(
            f"{quoted(variable.name)} cannot order the rows: that takes dates or numbers."
        )
    times = variable.values[rows]
    times = np.where(np.isnan(times), np.nanmin(times), times)
    first, last = np.full((2, grouped.n_groups), [[np.inf], [-np.inf]])
    np.minimum.at(first, grouped.groups, times)
    np.maximum.at(last, grouped.groups, times)
    if np.median((last - first)[grouped.groups]) < np.ptp(times) / 4:
        times = first[grouped.groups]
    return replace(grouped, times=times, time=variable.name)


def _holds_dates(column: pd.Series) -> bool:
    if column.dtype.kind != "O":
        return column.dtype.kind == "M"
    first = column.dropna().head(20).astype("str")
    return len(first) > 0 and first.str.contains(DATE_LIKE).mean() > 0.5


def _is_clock(column: pd.Series) -> bool:
    """A date, or a number that the rows are sorted by. A day of the month is neither."""
    is_sorted = column.is_monotonic_increasing or column.is_monotonic_decreasing
    return column.dtype.kind not in "iuf" or is_sorted


def _plain_fit(variables: list[Variable], y: Ints, rows: Ints) -> tuple[Floats, Floats]:
    """The centred design matrix (n, d), and the residuals y − p (n,) of a fit to it."""
    X, y = ColumnTransformer.of(variables, rows).transform(variables, rows), y[rows]
    p = fit(X, y, l2=1 / len(y)).probabilities(X) if 0 < y.sum() < len(y) else y
    return X - X.mean(axis=0), np.subtract(y, p, dtype=float)


def _evidence(X: Floats, y: Ints, residuals: Floats, ordered: Dependence) -> float:
    """How far from chance, in standard deviations, the rows depend on their neighbours in time."""
    assert ordered.times is not None
    period = periods(ordered.times, int(np.clip(np.sqrt(len(X)), MIN_PERIODS, MAX_PERIODS)))
    clock = ordered.times - ordered.times.mean()
    X = X[:, (clock @ X) ** 2 < SAME_AS_TIME**2 * (clock @ clock) * np.sum(X**2, axis=0)]
    if period.max() + 1 < MIN_PERIODS or not X.size:
        return 0.0
    evidence = _spells(residuals * X.T, period, ordered.groups)
    # Enough wandering features can fit any spells of the target, and leave none in the errors.
    if np.mean(_wandering(X, period) > WANDERING) >= WANDERING_SHARE:
        return max(evidence, _spells((y - y.mean())[None], period, ordered.groups))
    return evidence


def _spells(terms: Floats, period: Ints, groups: Ints) -> float:
    """How far from chance the most persistent of some series (d, n) runs in spells.

    Over independent rows, the square of a period's sum is on average the sum of its squares.
    """
    # A unit's rows err together whenever they fall, so they are summed first.
    cells, cell = np.unique(groups * MAX_PERIODS + period, return_inverse=True)
    terms = np.array([np.bincount(cell, series) for series in terms])
    sums = np.array([np.bincount(cells % MAX_PERIODS, series) for series in terms])
    ratios = np.sum(sums**2, axis=1) / np.maximum(np.sum(terms**2, axis=1), 1e-300)
    # Wilson and Hilferty's cube root makes a χ² over its degrees of freedom nearly normal.
    deviations = (np.cbrt(ratios.max()) - 1) / np.sqrt(2 / (9 * period.max()))
    return float(deviations - np.sqrt(2 * np.log(len(ratios))) / 3)  # less what a maximum adds


def _wandering(X: Floats, period: Ints) -> Floats:
    """The share (d,) of each column's variance about a smooth trend that lies between periods."""
    trend = np.vander(period / period.max(), 4)
    rest = X - trend @ np.linalg.lstsq(trend, X)[0]
    sums = np.array([np.bincount(period, x) for x in rest.T])
    return sums**2 @ (1 / np.bincount(period)) / np.maximum(np.sum(rest**2, axis=0), 1e-300)
