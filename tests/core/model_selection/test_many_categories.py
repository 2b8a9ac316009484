"""A sparse design matrix changes how long the work takes, and nothing else."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

import core
from core.errors import InputError
from core.imbalance import METHODS, Settings
from core.imbalance.neighbours import nearest
from core.logistic.objective import Objective
from core.model_selection import training
from core.model_selection.compare_methods import compare_methods
from core.model_selection.dominant_features import dominant_features
from core.preprocessing.column_transformer import ColumnTransformer
from core.preprocessing.sparse_design import filled_cells, sparse_design
from core.solvers.auto import conjugate
from core.solvers.auto.bases import DenseBasis, SparseBasis
from core.tables.export.resampled import resampled_table
from core.tables.frames.prepare import prepare
from core.tables.frames.scoring import train_final
from core.utils.supervision import supervisor

AS_THEY_COME = {"groups": False, "time": False, "weights": False}


def table(rows, categories, levels):
    rng = np.random.default_rng(0)
    codes, x = rng.integers(levels, size=(rows, categories)), rng.normal(size=rows)
    z = 2 * x + rng.normal(size=levels)[codes[:, 0]] + rng.logistic(size=rows)
    frame = pd.DataFrame(np.char.add("level ", codes.astype(str))).add_prefix("c")
    return frame.assign(x=x, y=(z > 2.5).astype(int))


def untidy_table():
    """With gaps, rare levels, a flag and a constant."""
    frame, rng = table(300, 3, 12), np.random.default_rng(1)
    frame = frame.assign(u=rng.exponential(size=300), flag=rng.integers(2, size=300), same="a")
    frame.loc[:2, "c2"] = ["rare", "rarer", "rarest"]
    return frame.mask((rng.random(frame.shape) < 0.1) & frame.columns.isin(["c1", "u"]))


def problem(frame, **terms):
    return prepare(frame, "y", features=list(frame.columns.drop("y")), **AS_THEY_COME, **terms)


def both_ways(monkeypatch, work):
    plain = work()
    monkeypatch.setattr(training, "is_mostly_zeros", lambda encoder, rows: True)
    return plain, work()


def sparse_rows(rows=300, columns=40, classes=2):
    rng = np.random.default_rng(2)
    X = rng.normal(1, size=(rows, columns)) * (rng.random((rows, columns)) < 0.2)
    scores = X @ rng.normal(size=(columns, classes)) + rng.gumbel(size=(rows, classes))
    return X, scores.argmax(axis=1)


def test_the_sparse_design_has_the_same_cells():
    pairs = [("c0", "c1"), ("u", "c2"), ("x", "u")]
    dataset = problem(untidy_table(), splines=["x"], logs=["u"], interactions=pairs)
    encoder, rows = ColumnTransformer.fit(dataset, np.arange(100, 300)), np.arange(300)[::-1]
    X, plain = (
        sparse_design(encoder, dataset.variables, rows),
        encoder.transform(dataset.variables, rows),
    )
    assert np.array_equal(X.toarray(), plain)
    assert np.diff(X.indptr).max() <= filled_cells(encoder)
    assert encoder.categories(X) == encoder.categories(plain)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_objective_and_its_products_are_the_same(classes):
    X, y = sparse_rows(50, 30, classes)
    J, plain = Objective(sparse.csr_array(X), y, l2=0.1), Objective(X, y, l2=0.1)
    rng = np.random.default_rng(3)
    theta, R = rng.normal(size=J.size), rng.random(J.Y.shape)
    for formula in ("value", "gradient", "hessian"):
        assert getattr(J, formula)(theta) == pytest.approx(getattr(plain, formula)(theta))
    quick, dense, v = SparseBasis(J), DenseBasis(plain), theta.reshape(J.shape)
    assert quick.squares_dot(R) == pytest.approx(dense.squares_dot(R), abs=1e-4)
    ours, expected = (b.there_and_back(v, lambda rows, z: R[:, rows] * z) for b in (quick, dense))
    assert ours == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_sparse_fit_is_scikit_learns(classes, monkeypatch):
    X, y = sparse_rows(classes=classes)
    weights = np.arange(len(y)) % 3
    peer = LogisticRegression(solver="newton-cg", tol=1e-12).fit(X, y, weights)
    for steps in (conjugate.MAX_STEPS, 1):  # after one, it gives up and makes a Hessian
        monkeypatch.setattr(conjugate, "MAX_STEPS", steps)
        model = core.fit(sparse.csr_array(X), y, l2=1 / weights.sum(), sample_weight=weights)
        assert model.converged and model.coef == pytest.approx(peer.coef_.squeeze(), abs=1e-6)


@pytest.mark.parametrize(
    "options", [{}, {"l1": 0.01}, {"l2": 0.1, "intercept": False}, {"l2": 0.1, "solver": "cd"}]
)
def test_any_other_fit_takes_a_sparse_matrix_too(options):
    X, y = sparse_rows(columns=5)
    expected = core.fit(X, y, **options).coef
    assert core.fit(sparse.coo_matrix(X), y, **options).coef == pytest.approx(expected)


def test_a_sparse_matrix_is_checked_and_centred_as_an_array_is():
    X, y = sparse_rows(columns=5)
    X[:, 0] += 1e9
    expected = core.fit(X, y, l2=0.01).coef
    assert core.fit(sparse.csr_array(X), y, l2=0.01).coef == pytest.approx(expected)
    X[7, 2] = np.nan
    with pytest.raises(InputError, match="row 8, column 3 is missing"):
        core.fit(sparse.csr_array(X), y, l2=0.01)


def test_sparse_neighbours_are_the_nearest_and_can_be_sought_by_region(monkeypatch):
    X, queries = sparse_rows(1200)[0], np.arange(0, 1200, 7)
    exact = nearest.brute_force(X, queries, 6)[:, 1:]
    assert np.array_equal(nearest.nearest(sparse.csr_array(X), queries, 5), exact)
    monkeypatch.setattr(nearest, "_affordable_rows", lambda queries: 600)
    by_region = nearest.nearest(sparse.csr_array(X), queries, 5)
    assert 0.5 < np.mean([np.isin(a, b) for a, b in zip(by_region, exact, strict=True)]) < 1


@pytest.mark.parametrize("without", [[], ["x", "u"]], ids=["mixed", "nominal"])
def test_every_method_scores_as_it_does_on_an_array(without, monkeypatch):
    dataset = problem(untidy_table().drop(columns=without))
    plain, quick = both_ways(monkeypatch, lambda: compare_methods(dataset, list(METHODS), folds=2))
    assert list(quick.results) == list(METHODS) and quick.notes == plain.notes
    for name, result in quick.results.items():
        for ours, expected in zip(result.by_fold, plain.results[name].by_fold, strict=True):
            assert ours.log_odds == pytest.approx(expected.log_odds, abs=1e-4), name


def test_what_follows_a_comparison_is_the_same(monkeypatch):
    dataset = problem(untidy_table())
    comparison = compare_methods(dataset, ["smote"], folds=2)

    def afterwards():
        rows = resampled_table(train_final(dataset, "smote", comparison))
        return rows, [feature.name for feature in dominant_features(dataset, comparison)]

    plain, quick = both_ways(monkeypatch, afterwards)
    pd.testing.assert_frame_equal(quick[0], plain[0])
    assert quick[1] == plain[1] == ["x"]


class Ledger:
    claimed = 0

    def checkpoint(self):
        pass

    def reserve(self, size):
        self.claimed = max(self.claimed, size)


def test_many_categories_take_no_more_memory_than_is_claimed_which_is_less_than_an_array():
    dataset, ledger = problem(table(5000, 30, 100)), Ledger()
    token = supervisor.set(ledger)
    tracemalloc.start()
    try:
        task, _ = training.training_task(dataset, np.arange(5000), Settings())
        METHODS["adasyn"].run(task)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        supervisor.reset(token)
    assert peak <= ledger.claimed < 8 * np.prod(task.X.shape)
