"""The search for curves and interactions finds what is there, and nothing where nothing is."""

import numpy as np
import pandas as pd
import pytest

import core
from core.datasets.dataset import Dataset
from core.datasets.dependence import Dependence
from core.datasets.terms import Terms
from core.datasets.variables import Numbers
from core.model_selection import term_search
from core.model_selection.compare_methods import compare_methods
from core.tables.frames.compare import suggest_terms
from core.tables.frames.prepare import prepare


def table(log_odds, rows=700, columns=6, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    return pd.DataFrame(X).add_prefix("x").assign(y=1 * (rng.logistic(size=rows) < log_odds(*X.T)))


def u_shape(x, *_):
    return 1.7 * x**2 - 3


def search(dataset):
    return term_search.search_terms(dataset, compare_methods(dataset, []))


def test_a_u_shape_is_found_and_applying_it_keeps_the_promise():
    found = suggest_terms(table(u_shape), "y")
    assert found.terms == Terms(splines=("x0",))
    assert found.auc_before < 0.57 and found.auc_after > 0.82
    assert found.text == "Letting “x0” curve raises AUC from 0.46 to 0.86."
    applied = core.compare(table(u_shape), "y", methods=[], splines=found.terms.splines)
    assert applied.table.roc_auc["none"] == pytest.approx(found.auc_after, abs=0.01)
    assert search(prepare(table(u_shape), "y", splines=["x0"])) is None


def test_a_pure_interaction_is_found_among_many_columns():
    frame = table(lambda *x: 2 * x[3] * x[41] - 1, rows=1200, columns=60)
    assert suggest_terms(frame, "y").terms == Terms(interactions=(("x3", "x41"),))


def test_categories_can_interact():
    frame = table(lambda a, b, *_: 2 * np.sign(a * b) - 1)
    frame = frame.assign(x0=np.where(frame.x0 > 0, "in", "out"), x1=np.where(frame.x1 > 0, *"ab"))
    assert suggest_terms(frame, "y").terms == Terms(interactions=(("x0", "x1"),))


def test_a_heavy_tail_gets_a_logarithm():
    frame = table(lambda a, b, *_: 2 * a + b - 2, rows=3000)
    assert suggest_terms(frame.assign(x0=np.exp(1.5 * frame.x0)), "y").terms == Terms(logs=("x0",))


@pytest.mark.parametrize("slope", [0, 1])
def test_noise_and_straight_lines_seldom_bring_a_suggestion(slope):
    def dataset(seed):
        frame = table(lambda a, b, *_: slope * (a - b) - 1.5, 150 + 40 * seed, 2 + seed % 7, seed)
        y, numbers = frame.pop("y").to_numpy(), [Numbers(n, frame[n].to_numpy()) for n in frame]
        rows = np.arange(len(y))
        return Dataset("y", y, rows, ("0", "1"), (), tuple(numbers), Dependence(rows))

    assert sum(search(dataset(seed)) is not None for seed in range(20)) <= 1


def test_each_fold_chooses_from_its_training_rows(monkeypatch):
    dataset, seen, select = prepare(table(u_shape), "y"), [], term_search.select_terms
    monkeypatch.setattr(term_search, "select_terms", lambda *a: seen.append(a[1]) or select(*a))
    comparison = compare_methods(dataset, [])
    term_search.search_terms(dataset, comparison)
    for rows, (train, _) in zip(seen[1:], comparison.splits, strict=True):
        assert np.array_equal(rows, train)


def test_awkward_columns_do_not_stop_the_search():
    frame = table(u_shape).assign(same=1.0, flag=lambda f: 1 * (f.x1 > 0), rare=np.nan)
    frame.loc[:1, "rare"], frame.loc[::9, "x0"] = [2.5, 4.0], np.nan
    assert suggest_terms(frame, "y", features=frame.columns.drop("y")).terms.splines == ("x0",)
