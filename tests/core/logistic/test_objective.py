import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import log_loss

from core import Model
from core.logistic.blocked_point import BlockedPoint
from core.logistic.objective import Objective
from core.logistic.penalty import Penalty, soft_threshold, strength_to_c


@pytest.fixture(params=[(2, True), (2, False), (4, True), (3, False)], ids=str)
def dataset(request):
    classes, intercept = request.param
    rng = np.random.default_rng(classes)
    X, y, weights = rng.normal(size=(50, 3)), rng.integers(classes, size=50), rng.random(50)
    objective = Objective(X, y, l2=0.3, sample_weight=weights, intercept=intercept)
    return objective, rng.normal(size=objective.size), y, weights


def differences(function, theta):
    nudges = 1e-6 * np.eye(len(theta))
    return np.array([(function(theta + h) - function(theta - h)) / 2e-6 for h in nudges])


def test_the_value_is_weighted_log_loss_plus_a_penalty_on_weights_only(dataset):
    objective, theta, y, weights = dataset
    w, b = objective.split(theta)
    loss = log_loss(y, Model(w, b).probabilities(objective.X), sample_weight=weights)
    value = objective.with_penalty(Penalty(0.2, 0.3)).value(theta)
    assert value == pytest.approx(loss + 0.2 * np.abs(w).sum() + 0.15 * (w**2).sum(), rel=1e-12)
    assert_allclose(objective.join(w, b), theta)


def test_the_gradient_and_hessian_match_finite_differences(dataset):
    objective, theta, *_ = dataset
    assert_allclose(objective.gradient(theta), differences(objective.value, theta), atol=1e-8)
    assert_allclose(objective.hessian(theta), differences(objective.gradient, theta), atol=1e-8)


def test_a_grid_of_values_equals_one_at_a_time(dataset):
    objective = dataset[0].with_penalty(Penalty(0.1, 0.2))
    grid = np.random.default_rng(0).normal(size=(30, 20, objective.size))
    expected = [[objective.value(theta) for theta in row] for row in grid]
    assert_allclose(objective.values(grid), expected, rtol=1e-12)


@pytest.mark.parametrize("classes, intercept", [(2, True), (3, True), (2, False)])
@pytest.mark.parametrize("first", ["gradient", "value"])
def test_a_gradient_in_blocks_is_the_plain_one_and_costs_one_pass(classes, intercept, first):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20_001, 20)), rng.integers(classes, size=20_001)
    J = Objective(X, y, l2=9, sample_weight=rng.random(len(y)), intercept=intercept)
    J = J.with_penalty(Penalty(l2=0.1))
    point = J.at(np.zeros(J.size)).moved(rng.normal(size=J.size))
    getattr(point, first)
    Z = J.scores(point.theta)
    assert isinstance(point, BlockedPoint)
    assert_allclose(point.gradient, J.gradient_from(point.theta, Z), atol=1e-13)
    assert_allclose(point.scores, Z, atol=1e-13)
    assert J.meter.rows == len(X)


def test_blocks_of_rows_add_up_to_the_plain_formulas():
    rng = np.random.default_rng(0)
    X, y, theta = rng.normal(size=(70_001, 20)), rng.integers(2, size=70_001), rng.normal(size=21)
    objective, design = Objective(X, y), np.column_stack([X, np.ones(len(X))])
    mu = 1 / (1 + np.exp(-design @ theta))
    assert len(objective.parts) > 2
    assert_allclose(objective.gradient(theta), design.T @ (mu - y) / len(X), atol=1e-13)
    assert_allclose(
        objective.hessian(theta), design.T * mu * (1 - mu) @ design / len(X), atol=1e-13
    )


@pytest.mark.parametrize("penalty", [Penalty(1, 0), Penalty(0, 2), Penalty(0.3, 0.7)], ids=str)
def test_an_outline_is_a_closed_curve_of_equal_penalty(penalty):
    through = np.array([1.5, -0.4])
    outline = penalty.outline(through)
    assert_allclose(penalty.value(outline), penalty.value(through))
    assert_allclose(outline[0], outline[-1], atol=1e-12)
    assert not penalty.outline(np.zeros(2)).any()


def test_soft_thresholding_lands_on_exact_zeros():
    assert soft_threshold(np.array([-3, -0.5, 0.2, 2]), 1).tolist() == [-2, 0, 0, 1]


def test_no_penalty_is_an_infinite_c():
    assert strength_to_c(0, 100) == np.inf
