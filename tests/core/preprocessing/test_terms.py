"""Splines, logarithms and interactions, as columns of the design matrix."""

import numpy as np
import pandas as pd
import pytest
from scipy.interpolate import CubicSpline

import core
from core.preprocessing.column_transformer import ColumnTransformer
from core.preprocessing.terms import Spline
from core.tables.frames.prepare import prepare


def table(rows=400):
    rng = np.random.default_rng(0)
    age = rng.uniform(20, 80, rows)
    frame = pd.DataFrame(
        {"age": age, "income": rng.lognormal(8, 1, rows), "plan": rng.choice(list("abc"), rows)}
    )
    return frame.assign(y=(rng.logistic(size=rows) < ((age - 50) / 12) ** 2 - 3).astype(int))


def encoded(frame, train=None, **terms):
    dataset = prepare(frame, "y", **terms)
    rows = np.arange(len(frame))
    encoder = ColumnTransformer.fit(dataset, rows if train is None else train)
    return encoder, encoder.transform(dataset.variables, rows)


def test_a_spline_spans_the_natural_cubic_splines_and_is_straight_far_out():
    spline = Spline.fit(0, np.random.default_rng(0).normal(size=300))
    u = np.linspace(spline.knots[0], spline.knots[-1], 50)
    natural = CubicSpline(spline.knots, [1, -2, 0.5, 3], bc_type="natural")
    weights = np.linalg.lstsq(np.c_[np.ones(50), u, spline.basis(u).T], natural(u))[0]
    for at in (u, np.array([-1e9, -5, 5, 1e9])):
        edge = at.clip(u[0], u[-1])
        fitted = np.c_[np.ones(len(at)), at, spline.basis(at).T] @ weights
        assert fitted == pytest.approx(natural(edge) + natural(edge, 1) * (at - edge))


@pytest.mark.parametrize(
    ("values", "width"), [([], 0), ([1, 2] * 9, 0), ([1, 2, 3] * 9, 1), ([0] * 99 + [1, 2, 5], 2)]
)
def test_a_spline_has_the_columns_that_its_values_allow(values, width):
    u = np.array(values, float)
    columns = Spline.fit(0, u).columns({0: u[None]})
    assert columns.shape == (width, len(u))
    assert np.isfinite(columns).all()


def test_terms_follow_the_features_and_leave_their_columns_alone():
    plain, X_plain = encoded(table())
    encoder, X = encoded(table(), splines="age", logs=["income"], interactions=[("age", "plan")])
    assert encoder.spans == plain.spans
    assert encoder.term_spans == [slice(4, 6), slice(6, 7), slice(7, 9)]
    assert list(encoder.columns_of(0)) == [0, 4, 5, 7, 8]
    assert np.array_equal(X[:, :4], X_plain)
    assert np.array_equal(X[:, 7:], X[:, :1] * X[:, 2:4])
    assert np.corrcoef(X[:, 6], np.log(table().income))[0, 1] > 0.995


def test_terms_learn_from_training_rows_alone_and_take_any_value():
    frame, train, terms = table(), np.arange(300), {"splines": ["age"], "logs": ["income"]}
    changed = frame.copy()
    changed.loc[300:, "age"] += 20
    changed.loc[300:, "income"] = np.tile([0, -50.0, np.nan, 2e4], 25)
    encoder, X = encoded(changed, train, **terms)
    assert encoder.terms == encoded(frame, train, **terms)[0].terms
    assert np.isfinite(X).all()


def test_a_feature_takes_its_terms_with_it():
    dataset = prepare(table(), "y", splines=["age"], interactions=[("plan", "age")], logs="income")
    assert len(dataset.without("age").terms) == 1


def test_a_spline_finds_a_u_shape():
    straight, curved = (
        core.compare(table(), "y", methods=["smote"], splines=splines).table.roc_auc
        for splines in ([], ["age"])
    )
    assert straight.max() < 0.6 < 0.8 < curved.min()


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"splines": ["plan"]}, "only a number"),
        ({"logs": ["y"]}, "not among the features"),
        ({"interactions": ["age", "plan"]}, "pair of different"),
        ({"interactions": [("age", "age")]}, "pair of different"),
    ],
)
def test_a_term_that_cannot_be_made_is_refused(terms, message):
    with pytest.raises(core.InputError, match=message):
        prepare(table(), "y", **terms)
