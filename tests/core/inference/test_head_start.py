"""A wide table's fit begins close to its end, which must not change where it ends."""

import numpy as np
import pytest
import statsmodels.api as sm

from core.inference import estimates
from core.inference.head_start import head_start
from core.logistic.objective import Objective
from core.solvers import minimise

ROWS, COLUMNS = 900, 240


def estimate(X, y, weights=None):
    weights = np.ones(ROWS) if weights is None else weights
    return estimates.estimate(X, y, estimates.gram_matrix(X), np.zeros(ROWS, bool), weights, None)


def start_of(objective):
    ones = np.c_[objective.X, np.ones(ROWS)]
    return head_start(objective, ones.T @ ones)


@pytest.fixture
def wide():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(ROWS, COLUMNS))
    y = 1 * (X[:, 0] + rng.logistic(size=ROWS) > 0.5)
    assert start_of(Objective(X, y))[:-1].all()
    return X, y


def test_the_estimates_are_those_of_statsmodels(wide):
    X, y = wide
    ours, peer = estimate(X, y), sm.Logit(y, sm.add_constant(X)).fit()
    assert ours.theta == pytest.approx(peer.params, abs=1e-6)
    assert ours.covariance.diagonal() ** 0.5 == pytest.approx(peer.bse, rel=1e-6)


@pytest.mark.parametrize("columns", [COLUMNS, 340])  # With more, the classes barely overlap.
def test_newtons_method_has_nothing_left_to_do_however_the_columns_correlate(columns):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(ROWS, columns)).cumsum(axis=1) * rng.lognormal(size=columns) + 3
    y = 1 * (rng.random(ROWS) < 0.4)
    start = start_of(objective := Objective(X, y))
    result = minimise(objective, start=start)
    assert result.reason.name == "CONVERGED" and (result.theta == start).all()
    assert start == pytest.approx(sm.Logit(y, np.c_[X, np.ones(ROWS)]).fit().params, abs=1e-6)


def test_weighted_rows_count_as_so_many_cases(wide):
    X, y = wide
    counts = np.random.default_rng(2).integers(1, 30, ROWS)
    ours = estimate(X, y, counts.astype(float))
    peer = sm.GLM(y, sm.add_constant(X), sm.families.Binomial(), freq_weights=counts).fit(tol=1e-12)
    assert ours.theta == pytest.approx(peer.params, abs=1e-6)
    assert ours.covariance.diagonal() ** 0.5 == pytest.approx(peer.bse, rel=1e-6)


def test_a_column_that_separates_a_few_rows_is_not_taken_for_settled(wide):
    X, y = wide
    X[:, 5] = np.isin(np.arange(ROWS), np.flatnonzero(y)[:6])
    objective = Objective(X, y)
    result = minimise(objective, start=start_of(objective))
    assert result.reason.name == "SEPARATED"


def test_a_column_that_separates_every_row_is_named(wide):
    X, _ = wide
    found = estimate(X, 1 * (X[:, 7] > 0))
    assert found.decided.all() and np.flatnonzero(found.separating).tolist() == [7]
