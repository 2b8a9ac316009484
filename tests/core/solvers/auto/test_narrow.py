"""Single precision steers a fit of many rows and few columns, and must not move where it ends."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import core
from core.estimators.fitting import fit_objective
from core.logistic.objective import Objective
from core.solvers.auto.narrow import is_narrow, rough_derivatives

ROWS, COLUMNS = 120_000, 8


@pytest.fixture
def tall():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(ROWS, COLUMNS)) + rng.normal(size=(ROWS, 1))
    y = 1 * (X @ rng.normal(size=COLUMNS) / 2 + rng.logistic(size=ROWS) > 1)
    assert is_narrow(Objective(X, y))
    return X, y


def test_rough_derivatives_are_the_plain_ones_to_five_digits(tall):
    rng = np.random.default_rng(1)
    J = Objective(*tall, l2=0.1, sample_weight=rng.lognormal(size=ROWS))
    theta = rng.normal(size=J.size)
    gradient, hessian = rough_derivatives(J, theta)
    assert_allclose(gradient, J.gradient_from(theta, J.scores(theta)), atol=1e-5)
    assert_allclose(hessian, J.hessian(theta), atol=1e-6)


@pytest.mark.parametrize("order", ["as drawn", "by label"])
def test_a_plain_table_is_read_no_more_than_four_times(tall, order):
    X, y = tall
    rows = np.argsort(y) if order == "by label" else slice(None)
    J = Objective(X[rows], y[rows], l2=1 / ROWS)
    assert fit_objective(J).converged and J.meter.rows < 4.5 * ROWS  # The rest is the sample.


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda X: X[:, 0], id="plain"),
        pytest.param(lambda X: np.exp(2 * X[:, 0]), id="a heavy tail"),
        pytest.param(lambda X: X[:, 1] + 1e-3 * X[:, 0], id="nearly a copy"),
        pytest.param(lambda X: np.arange(ROWS) % 3000 == 0, id="a rare category"),
    ],
)
@pytest.mark.parametrize("unit", [1, 1e30, 1e-30])  # Squares of these are past single precision.
def test_the_fit_is_that_of_statsmodels(tall, change, unit):
    X, y = tall
    X[:, 0] = change(X)
    peer = sm.Logit(y, np.c_[X, np.ones(ROWS)]).fit(disp=False)
    X[:, 2] *= unit
    model = core.fit(X, y)
    theta = np.r_[model.coef, model.intercept]
    theta[2] *= unit
    assert model.converged and np.abs((theta - peer.params) / peer.bse).max() < 1e-5


def test_a_few_separated_rows_are_not_lost_in_rounding(tall):
    X, y = tall
    X[:, 0] = np.isin(np.arange(ROWS), np.flatnonzero(y)[:5])
    assert core.fit(X, y).reason.name == "SEPARATED"
