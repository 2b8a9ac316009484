"""`core.fit` beside scikit-learn's solvers and glum, at equal accuracy.

The fastest peer is reported, at the loosest tolerance that brings J within 1e-8 (relative) of its
minimum. Ours is the default call, which is far more accurate; the ratio at our own loosest such
tolerance stands in brackets. Our times include the checks on the input.
"""

import time
import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np
from glum import GeneralizedLinearRegressor
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

import core
from core.estimators.paths import penalty_path
from core.logistic.objective import Objective
from core.solvers import Settings
from tests.benchmarks.timing import Row, best_time, correlated_data
from tests.from_arrays import sample_frame

ACCURACY = 1e-8


@dataclass(frozen=True)
class FitRow(Row):
    """`loosened` is our time when we, too, are only as accurate as we must be."""

    loosened: float

    def cells(self):
        cells = super().cells()
        cells[3] += f" ({self.peer / self.loosened:.1f}× loosened)"
        return cells


def ours(X, y, penalties, tolerance=None):
    settings = Settings(tolerance=tolerance) if tolerance else None
    if len(penalties) > 1:
        path = penalty_path(X, y, strengths=penalties.sum(axis=1), settings=settings)
        return [(model.coef, model.intercept) for model in path.models]
    model = core.fit(X, y, *penalties[0], settings=settings)
    return [(model.coef, model.intercept)]


def scikit_learn(solver, X, y, penalties, tolerance):
    model = LogisticRegression(solver=solver, tol=tolerance, max_iter=1000, warm_start=True)
    if solver == "liblinear":  # it penalises the intercept, unless that column is made large
        model.set_params(intercept_scaling=1000)
    fits = []
    for l1, l2 in penalties:
        model.set_params(C=1 / ((l1 + l2) * len(X)), l1_ratio=l1 / (l1 + l2)).fit(X, y)
        fits.append((model.coef_.copy(), model.intercept_.copy()))
    return fits


def glum(X, y, penalties, tolerance):
    alphas = penalties.sum(axis=1)
    model = GeneralizedLinearRegressor(
        family="binomial",
        alpha=list(alphas) if len(alphas) > 1 else alphas[0],
        alpha_search=len(alphas) > 1,
        l1_ratio=penalties[0, 0] / alphas[0],
        gradient_tol=tolerance,
    ).fit(X, y)
    if len(alphas) > 1:
        return list(zip(model.coef_path_, model.intercept_path_, strict=True))
    return [(model.coef_, model.intercept_)]


def peers(X, y, penalties):
    """The peers that take this problem, the likely winners first."""
    binary, l1 = len(np.unique(y)) == 2, penalties[:, 0].any()
    solvers = [] if l1 else ["lbfgs", "newton-cholesky", "newton-cg"]
    # The rest cannot be interrupted, and are many times slower on large inputs.
    if X.size * len(penalties) <= 500_000:
        solvers += ["saga"] + ["sag"] * (not l1)
    if binary and X.size * len(penalties) <= 5_000_000:
        solvers += ["liblinear"]
    found = {f"scikit-learn {name}": partial(scikit_learn, name) for name in solvers}
    with_glum = {"glum": glum} | found if l1 else found | {"glum": glum}
    return with_glum if binary else found


def loosest(contender, accurate, patience):
    """The call at the loosest accurate tolerance and its time, or None once it is too slow."""
    found, tolerance, tried = None, 1e-4, set()
    while 1e-11 < tolerance < 0.1 and len(tried) < 2:  # until one works and its neighbour does not
        began = time.perf_counter()
        fits = contender(tolerance)
        seconds = time.perf_counter() - began
        good = bool(accurate(fits))
        if good:
            found = partial(contender, tolerance), seconds
        if seconds > (2 * patience if good else patience):
            break
        tried.add(good)
        tolerance *= 10**0.5 if good else 10**-0.5
    return found


def compare(work, X, y, penalties, target):
    penalties = np.array(penalties, dtype=float)
    objectives = [Objective(X, y, l1, l2) for l1, l2 in penalties]

    def values(fits):
        thetas = [np.column_stack([np.atleast_2d(w), b]).ravel() for w, b in fits]
        return np.array([J.value(theta) for J, theta in zip(objectives, thetas, strict=True)])

    def accurate(fits):
        return (values(fits) <= least * (1 + ACCURACY)).all()

    least = values(ours(X, y, penalties, 1e-10))
    assert accurate(ours(X, y, penalties))
    loosened, _ = loosest(partial(ours, X, y, penalties), accurate, np.inf)
    tuned, fastest = {}, np.inf
    for name, peer in peers(X, y, penalties).items():
        if found := loosest(partial(peer, X, y, penalties), accurate, fastest + 0.02):
            tuned[name], fastest = found, min(fastest, found[1])
    calls = {name: call for name, (call, took) in tuned.items() if took < 1.5 * fastest + 0.05}
    mine = {"default": partial(ours, X, y, penalties), "loosened": loosened}
    times = dict.fromkeys(mine, np.inf) | {name: took for name, (_, took) in tuned.items()}
    for _ in range(2):  # interleaved, so that a busy spell hurts everyone alike
        for name, call in (calls | mine).items():
            if name in mine or times[name] < 1.5:
                times[name] = min(times[name], best_time(call, budget=0.25))
    winner = min(calls, key=times.get)
    return FitRow(work, times["default"], times[winner], winner, target, times["loosened"])


def many_classes(rows, columns, classes):
    X, _ = correlated_data(rows, columns)
    rng = np.random.default_rng(1)
    scores = X @ rng.standard_normal((columns, classes)) / 3 - np.arange(classes) / 2
    return X, (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)


def with_rare_categories(rows):
    X, y = correlated_data(rows, 10, seed=2)
    levels = np.random.default_rng(2).geometric(0.25, rows)
    return np.column_stack([X, levels[:, None] == np.arange(2, 32)]), y


def sorted_by_label(rows, columns):
    X, y = correlated_data(rows, columns, 0.3, seed=3)
    order = np.lexsort([X[:, 0], y])
    return X[order], y[order]


def cases():
    """The arguments of each comparison. Every single L2 fit is at scikit-learn's default, C = 1."""

    def l2(work, data, target):
        return work, *data, [(0, 1 / len(data[1]))], target

    for rows, columns, target in [
        (300, 2, 3),
        (10_000, 10, 2),
        (285_000, 30, 6),
        (1_000_000, 20, 6),
        (20_000, 200, 2),
    ]:
        yield l2(f"L2 fit, {rows:,}×{columns}", correlated_data(rows, columns), target)
    X, y = correlated_data(100_000, 30)
    yield "L1 fit, 100,000×30", X, y, [(1e-3, 0)], 2
    strengths = penalty_path(X, y).strengths
    yield "L1 path of 50 steps, 100,000×30", X, y, [(each, 0) for each in strengths], 2
    yield l2("Softmax, 100,000×20, 5 classes", many_classes(100_000, 20, 5), 2)
    yield l2("L2 fit, 150,000×12, sorted by label", sorted_by_label(150_000, 12), 2)
    yield l2("L2 fit, 285,000×30, 0.17% positive", correlated_data(285_000, 30, 0.0017, 4), 2)
    yield l2("L2 fit, 100,000×40, rare categories", with_rare_categories(100_000), 2)
    wine = sample_frame("wine")
    X, y = scale(wine.drop(columns="quality")), (wine["quality"] >= 7).to_numpy(dtype=int)
    yield l2("L2 fit, red wine, 1,599×11", (X, y), 2)
    yield l2("L2 fit, 2,000×50", correlated_data(2000, 50, 0.2, 5), 2)
    yield l2("L2 fit, 200×600", correlated_data(200, 600, 0.3, 6), 2)
    yield l2("L2 fit, 400×500", correlated_data(400, 500, 0.3, 7), 2)
    yield l2("L2 fit, 2,000×500", correlated_data(2000, 500, 0.1, 8), 2)
    yield l2("Softmax, 8,000×60, 8 classes", many_classes(8000, 60, 8), 2)
    X, y = load_digits(return_X_y=True)
    yield l2("Softmax, digits, 1,797×64, 10 classes", (scale(X), y), 2)
    yield "L1 fit, 300×27", *correlated_data(300, 27, 0.15, 9), [(1 / 300, 0)], None


def run():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # peers warn of the loose tolerances that are tried first
        for case in cases():
            yield compare(*case)
