import os

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_info, threadpool_limits

import core
from core import InputError
from core.logistic.objective import Objective


def tall_table(classes):
    rng = np.random.default_rng(classes)
    X = rng.standard_normal((120_000, 12))
    y = (X[:, :classes] + rng.gumbel(size=(len(X), classes))).argmax(axis=1)
    assert Objective(X, y).design.is_tall
    return X, y


@pytest.mark.parametrize("classes", [2, 3])
def test_a_tall_fit_is_scikit_learns_and_the_same_on_any_number_of_cores(classes, monkeypatch):
    X, y = tall_table(classes)
    reference = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, y)
    fits = []
    for cores in (1, 2):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        fits.append(core.fit(X, y, l2=1 / len(X)).coef)
    np.testing.assert_array_equal(*fits)
    np.testing.assert_allclose(fits[0], reference.coef_.squeeze(), atol=1e-7)


def test_a_tall_fit_gives_blas_its_threads_back_even_if_it_fails():
    with threadpool_limits(2, "blas"):
        with pytest.raises(core.InputError, match="no such solver"):
            core.fit(*tall_table(2), solver="unknown")
        blas = [found for found in threadpool_info() if found["user_api"] == "blas"]
        assert {found["num_threads"] for found in blas} == {2}


@pytest.mark.parametrize("row", [0, 123_456, 199_999])
def test_a_missing_value_is_found_in_any_block(row):
    X, y = np.ones((200_000, 12)), np.arange(200_000) % 2
    X[row, 3] = np.nan
    with pytest.raises(InputError, match=f"row {row + 1}, column 4 is missing"):
        Objective(X, y)


def test_values_that_overflow_only_across_blocks_are_refused():
    X, y = np.full((200_000, 12), 1.5e151), np.arange(200_000) % 2
    with pytest.raises(InputError, match="too large to fit"):
        Objective(X, y)
