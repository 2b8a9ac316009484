"""From a table to a two-class problem: the target, the columns and the encoding."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler

import core
from core import InputError
from core.preprocessing.column_transformer import ColumnTransformer
from core.preprocessing.notes import prediction_notes
from core.tables.frames.prepare import prepare
from tests.from_arrays import sample_frame


def table(y, **columns):
    return pd.DataFrame({"x": np.sin(np.arange(len(y))), **columns, "y": y})


def said(dataset):
    return " ".join([*dataset.notes, *prediction_notes(dataset.variables, dataset.dependence)])


def encoded(dataset, train=None):
    rows = np.arange(len(dataset.y))
    encoder = ColumnTransformer.fit(dataset, rows if train is None else train)
    return encoder, encoder.transform(dataset.variables, rows)


@pytest.mark.parametrize(
    ("y", "positive"),
    [(["b", "a", "b"], "a"), (["No", "Yes"], "Yes"), ([10, 9], "10"), ([True, False], "True")],
)
def test_the_default_positive_is_the_rarer_label_or_the_last(y, positive):
    assert prepare(table(y), "y").positive == positive


@pytest.mark.parametrize(
    ("y", "typed"),
    [
        (["Yes", "Yes", "No"], " yes"),
        ([1, 1, 0], "1"),
        ([1.0, 1.0, 0.0], 1),
        ([1, 1, 0], True),
        ([True, True, False], "true"),
        ([True, True, False], np.int64(1)),
        (["2", "2", "1"], 2.0),
        (pd.array([True, True, False], "boolean"), True),
        (pd.Categorical([5, 5, 7]), "5"),
    ],
)
def test_the_positive_class_can_be_typed_any_way(y, typed):
    assert prepare(table(y), "y", typed).y.tolist() == [1, 1, 0]


def test_rows_with_no_target_are_counted_whatever_the_index():
    frame = table(["a", None, "b", " ", "a"]).set_axis([9, 9, 3, 1, 0])
    dataset = prepare(frame, "y")
    assert (dataset.rows.tolist(), dataset.y.tolist()) == ([0, 2, 4], [0, 1, 0])
    assert "Left out 2 rows" in said(dataset)


def test_a_stray_label_is_pointed_out_and_is_not_the_positive():
    dataset = prepare(table(["no"] * 60 + ["yes"] * 20 + ["yse"]), "y")
    assert (dataset.positive, dataset.y.sum()) == ("yes", 20)
    assert "stray label: “yse”" in said(dataset)


def test_many_classes_become_one_against_the_rest():
    dataset = prepare(sample_frame("iris"), "species", "versicolor")
    assert dataset.class_names == ("not versicolor", "versicolor")
    assert dataset.y.tolist() == [0] * 50 + [1] * 50 + [0] * 50


def test_a_cut_makes_the_values_that_reach_it_positive():
    wine = sample_frame("wine")
    assert prepare(wine, "quality", cut=7).y.tolist() == (wine.quality >= 7).tolist()


@pytest.mark.parametrize(
    ("frame", "arguments", "words"),
    [
        (table(["a"] * 4), {}, "only one class.*Choose another target"),
        (table(["a", None] * 2), {}, "fill its blank cells"),
        (table([np.nan] * 4), {}, "no values"),
        (table(["a", "b"]).iloc[:0], {}, "no values"),
        (table(np.arange(40) / 3), {}, "Give a cut"),
        (table([f"id{i}" for i in range(40)]), {}, "no classes"),
        (table(pd.date_range("2020", periods=4)), {}, "dates"),
        (table([1, 2, 3]), {"cut": 9}, "runs from 1 to 3"),
        (table([1, 2, 3]), {"cut": "two"}, "must be a number"),
        (table(["a", "b", "c"] * 9), {}, "3 classes: “a”, “b” and “c”. Say which one"),
        (table(["a", "b"]), {"cut": 1}, "holds labels"),
        (table(["a", "b"]), {"positive": "c"}, "no class “c”"),
        (table(["a", "b"]), {"features": ["z"]}, "no column “z”"),
        (table(["a", "b"]), {"features": ["y"]}, "is the target"),
        (table(["a", "b"]), {"features": []}, "at least one column"),
        (table(["a", "b"]).assign(x=1), {}, "“x”, as it is constant"),
        (table(["a", "b"]).set_axis(["y", "y"], axis=1), {}, "Two columns"),
        (np.ones((2, 2)), {}, "DataFrame"),
    ],
)
def test_refusals_name_their_cause(frame, arguments, words):
    with pytest.raises(InputError, match=words):
        prepare(frame, "y", **arguments)


def test_pandas_and_our_reader_lead_to_the_same_matrix():
    rng = np.random.default_rng(0)
    lines = ["charge,plan,member,joined,churn"] + [
        f"{' ' if i % 9 == 0 else round(rng.gamma(3), 2)},{rng.choice(['a', 'a', 'A ', 'b', '?'])},"
        f"{rng.choice(['True', 'False', ''])},2020-01-{1 + i % 28:02},{rng.choice(['Yes', 'No'])}"
        for i in range(90)
    ]
    data = "\n".join(lines).encode()
    ours = prepare(core.read_table(data, "a.csv").frame, "churn")
    plain = pd.read_csv(io.BytesIO(data))
    for frame in (plain, plain.astype(object), plain.convert_dtypes()):
        theirs = prepare(frame, "churn")
        assert theirs.features == ours.features == ("charge", "plan", "member")
        assert np.array_equal(encoded(theirs)[1], encoded(ours)[1])


def test_column_names_need_not_be_text_and_the_frame_is_left_alone():
    frame = pd.DataFrame([[0.5, 1, 0], [np.inf, 4, 1], [0.7, 2, 0]])
    before = frame.copy()
    dataset = prepare(frame, 2, features=[1, 0])
    assert dataset.features == ("1", "0")
    assert np.isfinite(encoded(dataset)[1]).all()
    pd.testing.assert_frame_equal(frame, before)


def test_digits_that_were_made_text_stay_labels():
    dataset = prepare(table([0, 1] * 6, zone=["10", "20", "30"] * 4), "y")
    encoder, X = encoded(dataset)
    assert encoder.categories(X) == (slice(1, 3),)


def test_duplicate_rows_are_counted_and_kept():
    wine = sample_frame("wine")
    dataset = prepare(wine, "quality", cut=7)
    assert len(dataset.y) == len(wine)
    assert f"{wine.duplicated().sum()} duplicate rows" in said(dataset)
    assert (
        np.unique(dataset.dependence.groups, return_index=True)[1].tolist()
        == wine.drop_duplicates().index.tolist()
    )


def test_too_many_encoded_cells_are_refused_before_encoding():
    rows = 260_000
    levels = pd.Categorical(np.arange(rows) % 100)
    frame = pd.DataFrame(dict.fromkeys("abcd", levels) | {"y": np.arange(rows) % 7 == 0})
    with pytest.raises(InputError, match="260,000 rows by 396 columns"):
        prepare(frame, "y")


def test_numbers_are_filled_and_scaled_as_scikit_learn_does():
    rng = np.random.default_rng(1)
    X = np.where(rng.random((9000, 3)) < [0, 0.1, 0.6], np.nan, rng.lognormal(size=(9000, 3)))
    train = rng.permutation(9000)[:6000]
    imputer = SimpleImputer(strategy="median").fit(X[train])
    expected = StandardScaler().fit(imputer.transform(X[train])).transform(imputer.transform(X))
    dataset = prepare(pd.DataFrame(X).assign(y=rng.integers(2, size=9000)), "y")
    design = encoded(dataset, train)[1]
    np.testing.assert_allclose(design[:, [0, 1, 3]], expected, atol=1e-12)
    assert np.array_equal(design[:, [2, 4]], np.isnan(X[:, 1:]))


def test_held_out_rows_teach_the_encoder_nothing():
    frame, train = sample_frame("penguins"), np.arange(0, 344, 2)
    changed = frame.copy()
    changed.loc[1::2, ["island", "sex", "body_mass_g"]] = ["Atlantis", "female", 1e9]
    first, second = (
        encoded(prepare(f, "species", "Gentoo", features=["island", "sex", "body_mass_g"]), train)[
            1
        ][train]
        for f in (frame, changed)
    )
    assert np.array_equal(first, second)


def test_categories_and_flags_are_unscaled_indicators():
    frame = table(
        [0, 1] * 4, colour=[*"bbacbca", None], flag=[0, 0, 1, 1] * 2, tick=["x", None] * 4
    )
    encoder, X = encoded(prepare(frame, "y"))
    assert encoder.categories(X) == (slice(1, 3), [3], [4])
    assert X[:, 1:].T.tolist() == [
        [1, 1, 0, 0, 1, 0, 0, 1],
        [0, 0, 0, 1, 0, 1, 0, 0],
        [0, 0, 1, 1] * 2,
        [1, 0] * 4,
    ]


def test_rare_levels_share_a_column_with_unseen_ones():
    town = ["a"] * 200 + ["b"] * 200 + ["p", "q", "r"]
    dataset = prepare(table(np.arange(403) % 2, town=town), "y", features=["town"])
    X = encoded(dataset, np.arange(402))[1]
    assert X[[0, 200, 400, 401, 402]].tolist() == [[0, 0], [1, 0], [0, 1], [0, 1], [0, 1]]
    assert "“p”, “q” and “r” are pooled" in said(dataset)


def test_a_column_that_is_constant_in_training_stays_zero():
    dataset = prepare(table([0, 1] * 4, c=[0.1] * 7 + [9.0]), "y", features="c")
    assert not encoded(dataset, np.arange(7))[1].any()
