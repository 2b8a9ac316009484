import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import core
from core.demos.posterior import Posterior

X, Y = np.array([-2, -1, -0.5, 0.3, 1, 2]), np.array([0, 0, 1, 0, 1, 1])
W = np.linspace(-20, 20, 40_001)


@pytest.mark.parametrize("l1, l2", [(0, 0), (0, 0.2), (0.1, 0), (0.6, 0), (0.1, 0.1)])
def test_the_posterior_peaks_at_the_penalised_fit(l1, l2):
    curves, model = Posterior(X, Y, W, l1, l2), core.fit(X, Y, l1, l2, intercept=False)
    assert curves.most_probable == model.coef[0]
    assert W[curves.posterior.argmax()] == pytest.approx(model.coef[0], abs=1e-3)
    assert W[curves.likelihood.argmax()] == pytest.approx(curves.most_likely, abs=1e-3)
    product = curves.prior * curves.likelihood
    assert_allclose(curves.posterior, product / np.trapezoid(product, W), atol=1e-12)


def test_l2_is_a_gaussian_prior_and_l1_a_laplace_one():
    assert_allclose(Posterior(X, Y, W, l2=0.5).prior, stats.norm.pdf(W, scale=3**-0.5), atol=1e-9)
    assert_allclose(Posterior(X, Y, W, l1=0.5).prior, stats.laplace.pdf(W, scale=1 / 3), rtol=1e-5)


def test_separable_data_have_a_map_estimate_but_no_most_likely_weight():
    curves = Posterior(X, X > 0, W, l2=0.1)
    assert curves.most_likely is None
    assert curves.most_probable > 0
