"""A wide table's fit begins from a penalised one, which must not change where it ends."""

import numpy as np
import pytest
import statsmodels.api as sm

from core.inference import estimates
from core.logistic.objective import Objective
from core.solvers import minimise

ROWS, COLUMNS = 900, 240
NONE_DECIDED = np.zeros(ROWS, bool)


@pytest.fixture
def wide():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(ROWS, COLUMNS))
    y = 1 * (X[:, 0] + rng.logistic(size=ROWS) > 0.5)
    assert estimates._head_start(Objective(X, y))[:-1].all()
    return X, y


def test_the_estimates_are_those_of_statsmodels(wide):
    X, y = wide
    ours, peer = estimates.estimate(X, y, NONE_DECIDED), sm.Logit(y, sm.add_constant(X)).fit()
    assert ours.theta == pytest.approx(peer.params, abs=1e-6)
    assert ours.covariance.diagonal() ** 0.5 == pytest.approx(peer.bse, rel=1e-6)


def test_a_column_that_separates_a_few_rows_is_not_taken_for_settled(wide):
    X, y = wide
    X[:, 5] = np.isin(np.arange(ROWS), np.flatnonzero(y)[:6])
    objective = Objective(X, y)
    result = minimise(objective, start=estimates._head_start(objective))
    assert result.reason.name == "SEPARATED"


def test_a_column_that_separates_every_row_is_named(wide):
    X, _ = wide
    found = estimates.estimate(X, 1 * (X[:, 7] > 0), NONE_DECIDED)
    assert found.decided.all() and np.flatnonzero(found.separating).tolist() == [7]
