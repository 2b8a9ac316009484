import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits

import core
from core.logistic.blocks import DesignMatrix
from core.logistic.objective import Objective
from core.solvers.auto.bases import DenseBasis
from core.solvers.auto.conjugate import _QuadraticModel
from tests.core.estimators.test_fitting import assert_matches_scikit_learn, noisy

SHAPES = [(260, 400, 2), (600, 260, 2), (900, 25, 6), (60, 90, 3)]


@pytest.fixture
def grams(monkeypatch):
    """An entry for each product XᵀSX that is formed."""
    formed, gram = [], DesignMatrix.gram
    monkeypatch.setattr(DesignMatrix, "gram", lambda X, c: formed.append(c) or gram(X, c))
    return formed


@pytest.mark.parametrize("rows, columns, classes", [*SHAPES, (3001, 360, 2)])  # last, in blocks
def test_the_model_is_the_hessian_along_other_axes(rows, columns, classes):
    X, y = noisy(rows, columns, classes)
    rng = np.random.default_rng(0)
    J = Objective(X + 2, y, l2=0.01, sample_weight=rng.random(rows))
    point, axes, v = (
        J.at(rng.normal(size=J.size) / columns),
        DenseBasis(J),
        rng.normal(size=J.shape),
    )
    model, step = _QuadraticModel(point, axes), axes.as_theta(v)
    assert_allclose(
        model.hessian_dot(v), axes.gradient((point.hessian @ step).reshape(J.shape)), atol=1e-4
    )
    assert np.vdot(model.gradient, v) == pytest.approx(point.gradient @ step)
    first = np.eye(1, J.size).reshape(J.shape)
    assert model.diagonal[0, 0] == pytest.approx(model.hessian_dot(first)[0, 0], rel=1e-5)


@pytest.mark.parametrize("rows, columns, classes", SHAPES)
def test_many_parameters_need_no_hessian(grams, rows, columns, classes):
    X, y = noisy(rows, columns, classes)
    X, weights = X * np.geomspace(1, 3, columns) + 5, np.random.default_rng(0).random(rows)
    assert_matches_scikit_learn(X, y, 3e-3, weights)
    assert not grams
    assert_matches_scikit_learn(X, y, 1e-5, weights)  # by either route


@pytest.mark.parametrize("rows, columns, classes", SHAPES[:3])  # scikit-learn stalls on the last
@pytest.mark.parametrize("l2", [3e-3, 1e-5])
def test_columns_in_very_different_units(rows, columns, classes, l2):
    X, y = noisy(rows, columns, classes)
    X, weights = X * np.geomspace(1, 300, columns) + 5, np.random.default_rng(0).random(rows)
    assert_matches_scikit_learn(X, y, l2, weights)


def test_handwritten_digits_need_no_hessian(grams):
    X, y = load_digits(return_X_y=True)
    assert_matches_scikit_learn(X, y, 1 / len(y))
    assert not grams


@pytest.mark.parametrize("rows, columns, classes", SHAPES[1:3])
def test_a_column_too_large_for_single_precision_goes_on_to_a_hessian(
    grams, rows, columns, classes
):
    X, y = noisy(rows, columns, classes)
    large, vast = (X * np.r_[unit, np.ones(columns - 1)] for unit in (1e5, 1e45))
    model = core.fit(vast, y, l2=0.01)
    assert model.converged and grams
    # Either unit leaves that weight all but free of the penalty.
    wanted = core.fit(large, y, l2=0.01).probabilities(large)
    assert_allclose(model.probabilities(vast), wanted, atol=1e-6)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("reach", [1e-3, 1, 1e5])
@pytest.mark.parametrize("least", [0, 1])
def test_any_start_reaches_the_same_fit(classes, reach, least):
    X, y = noisy(300, 120 if classes > 2 else 300, classes)
    cold = core.fit(X, y, l2=0.01)
    coef = reach * np.random.default_rng(0).uniform(least, 1, cold.coef.shape)
    far = core.fit(X, y, l2=0.01, start=core.Model(coef, cold.intercept - reach, cold.classes))
    assert far.converged
    assert_allclose(far.coef, cold.coef, atol=1e-7)
    assert core.fit(X, y, l2=0.01, start=cold).iterations == 1
