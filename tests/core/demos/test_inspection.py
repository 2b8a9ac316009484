import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from core.demos.inspection import Inspection, irls
from core.logistic.objective import Objective
from core.solvers import Settings, record

RNG = np.random.default_rng(0)
X = RNG.normal(size=(80, 2)) * [1, 3]
Y = X[:, 0] + RNG.logistic(size=80) > 0
THETA = np.array([0.4, -0.7])


@pytest.mark.parametrize("l2", [0, 0.3])
@pytest.mark.parametrize("columns, intercept", [(1, True), (2, False)])
def test_the_weighted_least_squares_step_is_newtons(columns, intercept, l2):
    J = Objective(X[:, :columns], Y, 0, l2, np.linspace(1, 2, 80), intercept)
    run = record(J, "newton", THETA, Settings(line_search=False, max_iterations=1))
    assert_allclose(irls(J, THETA).step, run.thetas[1] - THETA, atol=1e-11)
    assert_allclose(Inspection(J, THETA).newton_step, run.thetas[1] - THETA, atol=1e-11)


def test_the_weights_and_response_give_that_step_in_statsmodels():
    round_ = irls(Objective(X, Y, intercept=False), THETA)
    assert_allclose(sm.WLS(round_.response, X, round_.weights).fit().params, THETA + round_.step)


def test_the_ellipse_is_the_quadratic_models_contour_through_the_point():
    seen = Inspection(Objective(X, Y, intercept=False), THETA)
    offsets = seen.ellipse() - THETA
    rise = offsets @ seen.gradient + np.vecdot(offsets @ seen.hessian, offsets) / 2
    assert_allclose(rise, 0, atol=1e-10)
    assert_allclose(offsets[:-1].mean(axis=0), seen.newton_step)
    assert seen.condition_number == pytest.approx(np.linalg.cond(seen.hessian))


def test_the_hessian_is_only_semidefinite_until_l2_is_added():
    twins = X[:, [0, 0]]
    singular = Inspection(Objective(twins, Y, intercept=False), THETA)
    assert (singular.condition_number, len(singular.ellipse())) == (np.inf, 0)
    ridged = Inspection(Objective(twins, Y, l2=0.1, intercept=False), THETA)
    assert ridged.eigenvalues[0] == pytest.approx(0.1)


def test_a_saturated_point_stays_finite():
    J = Objective(X, Y, intercept=False)
    assert np.isfinite(irls(J, 1e6 * THETA).response).all()
    assert np.isfinite(Inspection(J, 1e6 * THETA).ellipse()).all()
